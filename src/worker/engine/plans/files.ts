import { readyToMove, referrersOf } from "../../../engine/assist/move.ts";
import { EMPTY_FOLDER, type Entry, textFile } from "../../../engine/files/entry.ts";
import { isNote } from "../../../engine/files/notes.ts";
import { foldersUpFrom, isWithin, joinPath, parentOf } from "../../../engine/files/path.ts";
import {
  applyChanges,
  type FileChange,
  invertChanges,
  type Plan,
  planBetween,
  refusal,
  sameEntry,
} from "../../../engine/files/plan.ts";
import type { FileTree } from "../../../engine/files/tree.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

/** Puts an entry at a path that the user typed, unless something is in the way. */
function planPlacing(before: FileTree, tree: FileTree, path: string, entry: Entry): Plan {
  const refuse = (message: string): Plan => refusal(error("file.bad-path", message));
  if (path === "" || path !== joinPath(path) || /^\.\.(\/|$)|[\\\p{Cc}]/u.test(path) || isNote(path)) {
    return refuse("A path is names joined by /, inside the workspace.");
  }
  if (tree.entry(path)) return refuse(`${path} exists already.`);
  const blocker = foldersUpFrom(parentOf(path)).find((folder) => (tree.entry(folder)?.kind ?? "folder") !== "folder");
  return blocker === undefined ? planBetween(before, tree.with(path, entry)) : refuse(`${blocker} is not a folder.`);
}

/** Applies changes that were planned earlier, provided that they would overwrite nothing done since. */
function planReplaying(tree: FileTree, changes: readonly FileChange[]): Plan {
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

export const filePlans = {
  createFile: ({ tree }: Workspace, { path, text = "" }: { path: string; text?: string }): Plan =>
    planPlacing(tree, tree, path, textFile(text)),

  createFolder: ({ tree }: Workspace, { path }: { path: string }): Plan => planPlacing(tree, tree, path, EMPTY_FOLDER),

  movePath(workspace: Workspace, { from, to }: { from: string; to: string }): Plan {
    const { tree } = workspace;
    if (!tree.entry(from)) return refusal(error("file.bad-path", `${from} does not exist.`));
    if (from !== to && isWithin(from, to)) return refusal(error("file.bad-path", "A folder cannot move into itself."));
    const ready = readyToMove(workspace, from, to);
    const plan = planPlacing(tree, ready.tree.with(from, null), to, ready.tree.entry(from)!);
    return plan.changes.length === 0 ? plan : { ...plan, diagnostics: ready.diagnostics };
  },

  deletePath: (workspace: Workspace, { path }: { path: string }): Plan =>
    planBetween(workspace.tree, workspace.tree.with(path, null), referrersOf(workspace, path)),

  undo: ({ tree }: Workspace, changes: readonly FileChange[]): Plan => planReplaying(tree, invertChanges(changes)),

  redo: ({ tree }: Workspace, changes: readonly FileChange[]): Plan => planReplaying(tree, changes),
} satisfies Handlers<Plan>;
