import type { ReactNode } from "react";
import { useEngine } from "../session/engine.ts";
import css from "./editor.module.css";

/** The start of a file's text, until the editor shows it. */
export function Preview({ path }: { path: string }): ReactNode {
  const file = useEngine("filePreview", { path }, { ignoresTyping: true });
  return <pre className={css.preview}>{file?.kind === "text" && file.text}</pre>;
}
