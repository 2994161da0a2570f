import { FileQuestion, FileSymlink } from "lucide-react";
import type { ReactNode } from "react";
import type { FileContent } from "../../worker/engine/queries/files.ts";
import { useEngine } from "../session/engine.ts";
import { afterFirstScreen } from "../session/screen-filled.ts";
import { reveal } from "../state/cursor.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { counted, EmptyState } from "../ui/Status.tsx";
import { Preview } from "./Preview.tsx";

/** Monaco takes the main thread for long, so it comes after the first screen. */
export const CodeEditor = lazy<{ path: string }>(() => afterFirstScreen(() => import("./CodeEditor.tsx")), Preview);

export function EditorPane({ path }: { path: string }): ReactNode {
  const file = useEngine("filePreview", { path }, { ignoresTyping: true });
  if (!file) return null;
  if (file.kind !== "text") return <NotText path={path} file={file} />;
  return (
    <Boundary>
      <CodeEditor path={path} />
    </Boundary>
  );
}

function NotText({ path, file }: { path: string; file: Exclude<FileContent, { kind: "text" }> }): ReactNode {
  if (file.kind === "missing") return <EmptyState icon={FileQuestion} title="This file is no longer here" />;
  if (file.kind === "link") {
    return (
      <EmptyState
        icon={FileSymlink}
        title="A symbolic link"
        actions={<Button onClick={() => void reveal({ file: path })}>Open its target</Button>}
      >
        It points to <code>{file.target}</code>, and is exported as a link.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={FileQuestion} title={file.kind === "binary" ? "Not UTF-8 text" : "Too large to open"}>
      Its {counted(file.size, "byte")} are kept and exported untouched.
    </EmptyState>
  );
}
