import { isWithin } from "../../../engine/files/path.ts";
import type { FileChange } from "../../../engine/files/plan.ts";
import { Workspace } from "../../../engine/workspace/workspace.ts";
import { type ChangedFiles, changedFiles } from "../../../exchange/changed-files.ts";
import type { Side } from "../../../exchange/reconcile.ts";
import { writeFolderRecord } from "../../folder/record.ts";
import { acknowledge, type LinkedFolder, listFolder, type Pass, syncFolder, withFromDisk } from "../../folder/sync.ts";
import type { Handlers } from "../api.ts";

export const folderQueries = {
  /** It writes to the folder, so it is only for `askOnce`. */
  syncFolder: (
    { tree }: Workspace,
    args: { folder: LinkedFolder; choices: ReadonlyMap<string, Side> },
  ): Promise<Pass> => syncFolder(tree, args.folder, args.choices),

  acknowledgeFolder: (_: Workspace, args: { workspaceId: string; changes: readonly FileChange[] }): Promise<void> =>
    acknowledge(args.workspaceId, args.changes),

  forgetFolder: (_: Workspace, { workspaceId }: { workspaceId: string }): Promise<void> =>
    writeFolderRecord(workspaceId, undefined),

  /** From the folder's version of a path, and of all below it, to the workspace's. */
  async folderConflict(
    workspace: Workspace,
    { folder, path, shown }: { folder: LinkedFolder; path: string; shown?: string },
  ): Promise<ChangedFiles> {
    const listing = await listFolder(folder.handle);
    const paths = [...listing.keys()].filter((each) => isWithin(path, each)).sort();
    const theirs = await withFromDisk(workspace.tree.with(path, null), listing, paths);
    return changedFiles(new Workspace(theirs, workspace.visit), workspace, shown);
  },
} satisfies Handlers;
