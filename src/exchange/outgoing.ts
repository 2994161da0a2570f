import type { Entry } from "../engine/files/entry.ts";
import { NOTES_FOLDER } from "../engine/files/notes.ts";
import type { FileTree } from "../engine/files/tree.ts";

/** Everything but the studio's own notes, which never leave the browser. */
export function outgoingEntries(tree: FileTree): [path: string, entry: Entry][] {
  return tree.walk("", (name) => name === NOTES_FOLDER);
}
