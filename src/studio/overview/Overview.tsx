import type { ReactNode } from "react";
import { useEngine } from "../session/engine.ts";
import { Page } from "../ui/Layout.tsx";

export default function Overview(): ReactNode {
  return (
    <Page>
      {useEngine("documents", undefined)?.map(({ path, name }) => (
        <p key={`${path} ${name}`}>{path}</p>
      ))}
    </Page>
  );
}
