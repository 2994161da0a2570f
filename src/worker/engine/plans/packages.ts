import { childPath, parentOf } from "../../../engine/files/path.ts";
import { type Plan, refusal } from "../../../engine/files/plan.ts";
import type { Kind } from "../../../engine/packages/kinds.ts";
import { planMoveSlot } from "../../../engine/packages/move-slot.ts";
import type { Placement } from "../../../engine/packages/recipe.ts";
import { planNewComponent, planNewCore, planNewRecipe, planNewRepository } from "../../../engine/packages/templates.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";
import { mainFileOf } from "../queries/documents.ts";
import { coreFor, type PackageChange, planChange } from "./packages-change.ts";

export type Template = "repository" | "recipe" | "component" | "core";

interface TemplateRequest {
  readonly template: Template;
  readonly name: string;
  /** The repository of a recipe, or the recipe of a component. */
  readonly parent: string;
  readonly kind: Kind;
}

export const packagePlans = {
  changePackage(workspace: Workspace, change: PackageChange): Plan {
    const core = change.action === "configure" ? coreFor(workspace, change.core) : change.core;
    if (core === undefined) return refusal(error("package.unknown-core", "This workspace has no core. Create one."));
    return planChange(workspace, core, change, { time: Date.now(), random: Math.random() }).plan;
  },

  moveSlot: ({ tree }: Workspace, move: { file: string; component: string; placement: Placement }): Plan =>
    planMoveSlot(tree, move.file, move.component, move.placement),

  /** `file` is the one to go on with. */
  createFromTemplate(workspace: Workspace, { template, name, parent, kind }: TemplateRequest): Plan & { file: string } {
    const { tree } = workspace;
    switch (template) {
      case "repository":
        return { ...planNewRepository(tree, name, name), file: mainFileOf({ type: "repository", path: name }) };
      case "recipe":
        return { ...planNewRecipe(tree, parent, name), file: childPath(parent, `packages/${name}.yaml`) };
      case "component":
        return { ...planNewComponent(tree, parent, kind, name), file: parent };
      case "core": {
        const sibling = coreFor(workspace, undefined);
        const agents = sibling ? parentOf(sibling) : "agents";
        return {
          ...planNewCore(tree, agents, name),
          file: mainFileOf({ type: "core", path: childPath(agents, name) }),
        };
      }
    }
  },
} satisfies Handlers<Plan>;
