import { readyToMove, referrersOf } from "../../../engine/assist/names/move.ts";
import { EMPTY_FOLDER, textFile } from "../../../engine/files/entry.ts";
import { planPlacing, planReplaying } from "../../../engine/files/file-plans.ts";
import { isWithin } from "../../../engine/files/path.ts";
import { type FileChange, invertChanges, type Plan, planBetween, refusal } from "../../../engine/files/plan.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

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
