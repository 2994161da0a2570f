import type { ReactNode } from "react";
import { FormPage } from "../form/FormPage.tsx";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import type { ViewProps } from "../views/view.ts";

export default function ReleaseForm({ subject: { path } }: ViewProps): ReactNode {
  const answer = useEngine("releaseForm", { path });
  return (
    answer && (
      <FormPage
        form={answer.form}
        note="Blocks keep their order, since the identity depends on it."
        onChange={(changes) => perform("editRelease", { path, changes })}
      />
    )
  );
}
