import { planRename } from "../../../engine/assist/rename.ts";
import type { Plan } from "../../../engine/files/plan.ts";
import type { Span } from "../../../engine/text/span.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

export const assistPlans = {
  /** `at` is any mention of the name. */
  renameSymbol: (workspace: Workspace, { at, name }: { at: Span; name: string }): Plan =>
    planRename(workspace, at, name),
} satisfies Handlers<Plan>;
