import { type Plan, planBetween, refusal } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import { error } from "../../text/diagnostic.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { fieldOf, pairsOf } from "../../yaml/node.ts";
import { editFile } from "../document.ts";
import { groupsOf, isPhase } from "../kinds.ts";
import { type Placement, readRecipe } from "./recipe.ts";

/** Rewrites a component's `pipeline` in its recipe. A placement with neither `before` nor `after` appends. */
export function planMoveSlot(
  tree: FileTree,
  recipeFile: string,
  componentId: string,
  { group, before, after }: Placement,
): Plan {
  const { recipe, diagnostics } = readRecipe(tree, recipeFile);
  if (!recipe) return refusal(...diagnostics);
  const index = recipe.components.findIndex(({ id }) => id === componentId);
  const component = recipe.components[index];
  if (!component || !isPhase(component.kind))
    return refusal(
      error("package.pipeline", `The recipe has no slot component "${componentId}".`, { file: recipeFile }),
    );
  if (!groupsOf(component.kind).includes(group))
    return refusal(error("package.pipeline", `The ${component.kind} pipeline has no ${group} group.`, component.node));

  const path = ["components", index, "pipeline"];
  const [key, value] = before ? ["before", before] : after ? ["after", after] : ["append", true];
  const written = pairsOf(fieldOf(component.node, "pipeline")).map(({ name }) => name);
  const stale = written.filter((name) => name !== "group" && name !== key);
  // Renaming the old key keeps its line, and a comment on it.
  const renamed = written.includes(key) ? undefined : stale.shift();
  const changes: YamlChange[] = [
    { op: "set", path: [...path, "group"], value: group },
    ...(renamed === undefined ? [] : [{ op: "rename", path: [...path, renamed], name: key } as const]),
    { op: "set", path: [...path, key], value },
    ...stale.map((name) => ({ op: "remove", path: [...path, name] }) as const),
  ];
  return planBetween(tree, editFile(tree, recipeFile, changes));
}
