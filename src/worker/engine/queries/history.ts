import { Workspace } from "../../../engine/workspace/workspace.ts";
import { type ChangedFiles, changedFiles } from "../../../exchange/changed-files.ts";
import { viewTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

export const historyQueries = {
  changesSince: (workspace: Workspace, { files, shown }: { files: PackedTree; shown?: string }): ChangedFiles =>
    changedFiles(new Workspace(viewTree(files), workspace.visit), workspace, shown),
} satisfies Handlers;
