import { NOTES_FOLDER } from "../files/notes.ts";
import { childPath, parentOf } from "../files/path.ts";
import { applyChanges, type Plan, planBetween } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import { isCoreId, readCore } from "../packages/cores/core.ts";
import type { Kind } from "../packages/kinds.ts";
import { planNewComponent, planNewCore, planNewRecipe, planNewRepository } from "../packages/templates.ts";
import { mainFileOf } from "./documents.ts";
import { coreFor } from "./package-change.ts";
import { notedSecretPlaces, withNotedSecretPlaces } from "./secret-notes.ts";
import type { Workspace } from "./workspace.ts";

export type Template = "repository" | "recipe" | "component" | "core";

interface TemplateRequest {
  readonly template: Template;
  readonly name: string;
  /** The repository of a recipe, or the recipe of a component. */
  readonly parent: string;
  readonly kind: Kind;
}

interface TemplatePlan extends Plan {
  /** The file to go on with. */
  readonly file: string;
}

/** A repository or a core that is the whole workspace moves into this folder, so that another can stand beside it. */
export function nestingFolder({ tree, documents }: Workspace, template: Template): string | undefined {
  const whole = documents.find(({ path }) => path === "");
  if (!whole || template === "recipe" || template === "component") return undefined;
  if (whole.type === "repository") return "repository";
  const { id } = readCore(tree, "");
  return childPath("agents", isCoreId(id) ? id : "assistant");
}

export function createFromTemplate(workspace: Workspace, request: TemplateRequest): TemplatePlan {
  const folder = nestingFolder(workspace, request.template);
  if (folder === undefined) return planTemplate(workspace, request);
  const { tree } = workspace;
  const nested = withNotedSecretPlaces(
    FileTree.empty.with(folder, tree.with(NOTES_FOLDER, null).entry("")!),
    notedSecretPlaces(tree).map((place) => ({ ...place, file: childPath(folder, place.file) })),
  );
  const plan = planTemplate(workspace.withTree(nested), request);
  return plan.changes.length === 0 ? plan : { ...plan, ...planBetween(tree, applyChanges(nested, plan.changes)) };
}

function planTemplate(workspace: Workspace, { template, name, parent, kind }: TemplateRequest): TemplatePlan {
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
      const agents = sibling === undefined ? "agents" : parentOf(sibling);
      return { ...planNewCore(tree, agents, name), file: mainFileOf({ type: "core", path: childPath(agents, name) }) };
    }
  }
}
