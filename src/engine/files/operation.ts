import type { Range } from "../text/lines.ts";
import { editedFile, linesOf } from "./entry.ts";
import { applyChanges, type FileChange } from "./plan.ts";
import type { FileTree } from "./tree.ts";

/** In lines and columns, since the editor evens out mixed line ends and its offsets would then be off. */
export interface RangeEdit extends Range {
  readonly text: string;
}

/** Every change to a workspace is one of these. The page sends the same sequence to the engine and to storage. */
export type Operation =
  | { readonly kind: "edit"; readonly path: string; readonly edits: readonly RangeEdit[] }
  | { readonly kind: "changes"; readonly changes: readonly Pick<FileChange, "path" | "after">[] };

export function applyOperation(tree: FileTree, operation: Operation): FileTree {
  if (operation.kind === "changes") return applyChanges(tree, operation.changes);
  const file = tree.file(operation.path);
  if (!file) throw new RangeError(`There is no file at ${operation.path} to edit.`);
  const lines = linesOf(file);
  const edits = operation.edits.map(({ from, to, text }) => ({
    start: lines.offsetAt(from),
    end: lines.offsetAt(to),
    text,
  }));
  return tree.with(operation.path, editedFile(file, edits));
}
