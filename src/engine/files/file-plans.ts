import { error } from "../text/diagnostic.ts";
import type { Entry } from "./entry.ts";
import { isNote } from "./notes.ts";
import { foldersUpFrom, joinPath, parentOf } from "./path.ts";
import { applyChanges, type FileChange, type Plan, planBetween, refusal, sameEntry } from "./plan.ts";
import type { FileTree } from "./tree.ts";

/** Puts an entry at a path that the user typed, unless something is in the way. */
export function planPlacing(before: FileTree, tree: FileTree, path: string, entry: Entry): Plan {
  const refuse = (message: string): Plan => refusal(error("file.bad-path", message));
  if (path === "" || path !== joinPath(path) || /^\.\.(\/|$)|[\\\p{Cc}]/u.test(path) || isNote(path)) {
    return refuse("A path is names joined by /, inside the workspace.");
  }
  if (tree.entry(path)) return refuse(`${path} exists already.`);
  const blocker = foldersUpFrom(parentOf(path)).find((folder) => (tree.entry(folder)?.kind ?? "folder") !== "folder");
  return blocker === undefined ? planBetween(before, tree.with(path, entry)) : refuse(`${blocker} is not a folder.`);
}

/** Applies changes that were planned earlier, provided that they would overwrite nothing done since. */
export function planReplaying(tree: FileTree, changes: readonly FileChange[]): Plan {
  const planned = new Set(changes.map(({ path }) => path));
  const moved =
    changes.find(({ path, before }) => !sameEntry(tree.entry(path) ?? null, before)) ??
    planBetween(tree, applyChanges(tree, changes)).changes.find(({ path, before }) => before && !planned.has(path));
  if (moved)
    return refusal(
      error("file.changed-since", `${moved.path} has changed since. Undo that first, or restore from History.`),
    );
  return planBetween(tree, applyChanges(tree, changes));
}
