import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { createFile } from "../files/actions.ts";
import { Button } from "../ui/Button.tsx";
import { useDialog } from "../ui/dialogs.ts";
import { EmptyState } from "../ui/Status.tsx";
import { importTransfer } from "./import.tsx";
import { useProgress } from "./progress.ts";
import css from "./transfer.module.css";

const hasFiles = (data: DataTransfer | null): data is DataTransfer => data?.types.includes("Files") ?? false;

/** Files are imported wherever they are pasted. Text that no field takes is a share link, or else a new file. */
function paste(event: ClipboardEvent): void {
  const { clipboardData, target } = event;
  const text = clipboardData?.getData("text/plain") ?? "";
  const inField = target instanceof Element && target.closest("input, textarea, .monaco-editor") !== null;
  // Office programs copy a picture along with text.
  if (hasFiles(clipboardData) && !(inField && clipboardData.types.includes("text/html"))) {
    event.preventDefault();
    event.stopPropagation();
    void importTransfer(clipboardData);
  } else if (!inField && text.trim() !== "" && !useDialog.getState().dialog) {
    const link = /^\s*https?:\S*?(#share=.*)/s.exec(text)?.[1];
    if (link) location.hash = link;
    else createFile("", text);
  }
}

/** Takes files that are dropped or pasted anywhere on the page, and shows an import's progress. */
export function DropZone(): ReactNode {
  const [dragging, setDragging] = useState(false);
  const progress = useProgress((state) => state.progress);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const onDrag = (event: DragEvent): void => {
      if (!hasFiles(event.dataTransfer)) return;
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type !== "drop");
      if (event.type === "drop") void importTransfer(event.dataTransfer);
    };
    for (const type of ["dragenter", "dragover", "drop"] as const) addEventListener(type, onDrag, options);
    addEventListener("paste", paste, options);
    return () => listening.abort();
  }, []);
  return (
    <>
      {dragging && (
        <div className={css.dropZone} onDragLeave={() => setDragging(false)} onPointerMove={() => setDragging(false)}>
          <EmptyState icon={Upload} title="Drop to import">
            Zips and folders become new workspaces. Files are added to this one.
          </EmptyState>
        </div>
      )}
      {progress && (
        <div className={css.progress}>
          <label>
            {progress.label}
            <progress value={progress.share} />
          </label>
          <Button onClick={progress.cancel}>Cancel</Button>
        </div>
      )}
    </>
  );
}
