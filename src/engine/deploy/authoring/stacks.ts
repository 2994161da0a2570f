import { configToEdit } from "../../config/config.ts";
import { textFile } from "../../files/entry.ts";
import { joinPath, parentOf, relativePath } from "../../files/path.ts";
import type { Plan } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { CORE_YAML } from "../../yaml/dialects/core.ts";
import { fieldOf, itemsOf, pairOf, pairsOf, stringOf } from "../../yaml/node.ts";
import { planEdit } from "../../yaml/plan.ts";
import { readYaml, type YamlDocument } from "../../yaml/read.ts";
import { freeName } from "./names.ts";
import { refused } from "./refusal.ts";

/** A deployment as the workspace knows it. One that is a single file has no name, and is in no drydock.yaml. */
export interface StackRef {
  readonly layers: readonly string[];
  readonly name?: string;
  readonly config?: string;
}

export type StackGesture =
  /** A new stack with the same layers. */
  | { readonly op: "copy"; readonly name: string }
  | { readonly op: "rename"; readonly name: string }
  | { readonly op: "delete" }
  | { readonly op: "add"; readonly layer: string }
  | { readonly op: "remove"; readonly layer: string }
  | { readonly op: "move"; readonly layer: string; readonly by: -1 | 1 };

/** Names the stack that the gesture leaves the user with. */
export type StackPlan = Plan & { readonly stack?: string };

function configOf(tree: FileTree, { layers, config }: StackRef): YamlDocument {
  if (config === undefined) return configToEdit(tree, parentOf(layers[0]!)).document;
  return readYaml(config, tree.file(config) ?? textFile(""), CORE_YAML);
}

/** Edits `deployments` in drydock.yaml, which is made if there is none. */
export function planStack(tree: FileTree, stack: StackRef, gesture: StackGesture): StackPlan {
  const config = configOf(tree, stack);
  const folder = parentOf(config.file);
  const stacks = fieldOf(config.root, "deployments");
  const edit = (name: string | undefined, ...changes: YamlChange[]): StackPlan => ({
    ...planEdit(tree, config, changes),
    stack: name,
  });
  const create = (name: string, layers: readonly string[]): StackPlan =>
    edit(name, { op: "set", path: ["deployments", name], value: layers.map((layer) => relativePath(folder, layer)) });

  if ("name" in gesture && gesture.name !== stack.name && pairOf(stacks, gesture.name))
    return refused("A stack has this name already. Choose another.");
  if (gesture.op === "copy")
    return gesture.name === stack.name ? refused("Choose another name.") : create(gesture.name, stack.layers);
  if (gesture.op === "add" && stack.layers.includes(gesture.layer)) return refused("The stack has this layer already.");
  if (gesture.op === "add" && stack.name === undefined)
    return create(
      freeName("main", (each) => !!pairOf(stacks, each)),
      [...stack.layers, gesture.layer],
    );

  const { name = "" } = stack;
  const [path, items] = [["deployments", name], itemsOf(fieldOf(stacks, name)).map((item) => stringOf(item) ?? "")];
  if (items.length === 0) return refused(`${config.file} no longer lists this stack.`);
  if (gesture.op === "rename") return edit(gesture.name, { op: "rename", path, name: gesture.name });
  if (gesture.op === "delete")
    return edit(undefined, { op: "remove", path: pairsOf(stacks).length === 1 ? ["deployments"] : path });
  if (gesture.op === "add") return edit(name, { op: "insert", path, value: relativePath(folder, gesture.layer) });

  const index = items.findIndex((item) => joinPath(folder, item) === gesture.layer);
  if (index < 0) return refused("The stack no longer has this layer.");
  if (gesture.op === "remove") {
    return items.length === 1
      ? refused("A stack needs a layer. Delete the stack instead.")
      : edit(name, { op: "remove", path: [...path, index] });
  }
  const other = index + gesture.by;
  if (items[other] === undefined) return edit(name);
  return edit(
    name,
    { op: "set", path: [...path, index], value: items[other] },
    { op: "set", path: [...path, other], value: items[index]! },
  );
}

/** Sets the folder that `{embed: …}` reads, as written: from the folder of drydock.yaml. */
export function planEmbed(tree: FileTree, { layers }: StackRef, folder: string): Plan {
  const config = configOf(tree, { layers });
  if (tree.opened(joinPath(parentOf(config.file), folder))?.kind !== "folder")
    return refused(`There is no such folder. Write its path from the folder of ${config.file}.`);
  return planEdit(tree, config, [{ op: "set", path: ["embed"], value: folder }]);
}
