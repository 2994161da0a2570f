import type { ReactNode } from "react";
import { FormPage } from "../form/FormPage.tsx";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import type { ViewProps } from "../views/view.ts";

export default function SpecForm({ subject: { path } }: ViewProps): ReactNode {
  const answer = useEngine("specForm", { path });
  return (
    answer && (
      <FormPage
        form={answer.form}
        note="Comments and layout stay as they are."
        onChange={(changes) => perform("editDocument", { path, dialect: "core", changes })}
        suggest={({ role = "" }) => answer.offers[role]?.map((value) => ({ value, inserted: role === "template" }))}
      />
    )
  );
}
