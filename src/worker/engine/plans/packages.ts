import { type Plan, refusal } from "../../../engine/files/plan.ts";
import { planMoveSlot } from "../../../engine/packages/recipes/move-slot.ts";
import type { Placement } from "../../../engine/packages/recipes/recipe.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import { coreFor, type PackageChange, planChange } from "../../../engine/workspace/package-change.ts";
import { createFromTemplate } from "../../../engine/workspace/package-templates.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

export const packagePlans = {
  changePackage(workspace: Workspace, change: PackageChange): Plan {
    const core = change.action === "configure" ? coreFor(workspace, change.core) : change.core;
    if (core === undefined) return refusal(error("package.unknown-core", "This workspace has no core. Create one."));
    return planChange(workspace, core, change, { time: Date.now(), random: Math.random() }).plan;
  },

  moveSlot: ({ tree }: Workspace, move: { file: string; component: string; placement: Placement }): Plan =>
    planMoveSlot(tree, move.file, move.component, move.placement),

  createFromTemplate,
} satisfies Handlers<Plan>;
