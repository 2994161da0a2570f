import { type Review, reviewWorkspaces } from "../engine/workspace/review/review.ts";
import type { Workspace } from "../engine/workspace/workspace.ts";
import { blankedWorkspace } from "./secrets/blanked-workspace.ts";

/** A review that says when a secret changed, and never what it is. */
export function review(before: Workspace, after: Workspace): Review {
  return reviewWorkspaces([before, after], [blankedWorkspace(before), blankedWorkspace(after)]);
}
