import { createRef } from "react";
import { importAsWorkspace } from "./import.tsx";

declare global {
  /** Only browsers built on Chromium have it. */
  var showDirectoryPicker:
    | ((options: { mode: "read" | "readwrite" }) => Promise<FileSystemDirectoryHandle>)
    | undefined;
}

export const filesInput = createRef<HTMLInputElement>();
export const folderInput = createRef<HTMLInputElement>();

/** Nothing if the user closes the picker. */
export async function chooseDirectory(mode: "read" | "readwrite"): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await globalThis.showDirectoryPicker?.({ mode });
  } catch (thrown) {
    if (thrown instanceof DOMException && thrown.name === "AbortError") return undefined;
    throw thrown;
  }
}

export function pickFiles(): void {
  filesInput.current?.click();
}

/** The directory picker is preferred, since it shows empty folders, which a package's hash covers. */
export async function pickFolder(): Promise<void> {
  if (!globalThis.showDirectoryPicker) return folderInput.current?.click();
  const handle = await chooseDirectory("read");
  if (handle) await importAsWorkspace({ kind: "directory", handle });
}
