import type { Plan } from "../../../engine/files/plan.ts";
import type { Need } from "../../../engine/workspace/needs.ts";
import { planDraftRelease, planSecretSlot } from "../../../engine/workspace/supply.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

export const needPlans = {
  /** `file` is one that the release covers. */
  addSecretSlot: (workspace: Workspace, need: Pick<Need, "from" | "name"> & { file: string }): Plan =>
    planSecretSlot(workspace, need, need.file),

  draftRelease: planDraftRelease,
} satisfies Handlers<Plan>;
