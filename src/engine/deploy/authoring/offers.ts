import { nearestConfig } from "../../config/config.ts";
import { parentOf, relativePath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { fieldOf, itemsOf, stringOf, valueOf } from "../../yaml/node.ts";
import { readApplication } from "../catalog/application.ts";
import { componentsOf, SECRET_STORE } from "../document/document.ts";
import { END } from "../graph/schema.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { expandedScalars, shownText } from "../settings/expanded.ts";
import { writtenGraph } from "./steps.ts";
import { targetsOf } from "./targets.ts";

/** What the pickers of the inspector's fields choose from. */
export interface Offers {
  /** By the field of `runtime` that names one, and `any`. */
  readonly resources: Readonly<Record<"event_bus" | "checkpoint_store" | "tools" | "any", readonly string[]>>;
  readonly kinds: readonly string[];
  readonly variables: readonly string[];
  /** The secret references in use, and what comes before a name in a new one. */
  readonly secrets: readonly string[];
  readonly storePrefixes: readonly string[];
  readonly files: readonly string[];
  readonly embeds: readonly string[];
  readonly steps: readonly string[];
  /** False in a graph file, where references are not expanded. */
  readonly expands: boolean;
}

const MAX_OFFERED = 100;
const some = (names: Iterable<string>): string[] => [...new Set(names)].slice(0, MAX_OFFERED);

export function offersOf(tree: FileTree, model: DeploymentModel, variables: Iterable<string>, agent?: string): Offers {
  const folder = parentOf(model.layers[0]!.file);
  const { embedFolder } = readApplication(nearestConfig(tree, folder));
  const filesIn = (root: string): string[] =>
    some(
      tree
        .walk(root, (name) => name.startsWith(".") || name === "node_modules")
        .flatMap(([path, { kind }]) => (kind === "file" ? [relativePath(root, path)] : [])),
    );
  const providing = (type?: string): string[] => some(targetsOf(model, type).map(({ name }) => name));
  const references = componentsOf(model).flatMap((each) => expandedScalars(settingsOf(model, each)));
  const stores = [...model.builtResources.values()].filter(({ component }) => component.kind === SECRET_STORE);
  const nodes = agent === undefined ? [] : itemsOf(fieldOf(writtenGraph(model, agent), "nodes"));
  return {
    resources: {
      event_bus: providing("event.Bus"),
      checkpoint_store: providing("agent.CheckpointStore"),
      tools: providing("tool.Assembly"),
      any: providing(),
    },
    kinds: some(model.catalog.map(({ kind }) => kind)),
    variables: some([...variables, ...model.needs.filter(({ from }) => from === "env").map(({ name }) => name)]),
    secrets: some(references.filter(({ expansion }) => expansion.secret).map(({ expansion }) => expansion.written)),
    storePrefixes: some(
      stores.map(({ component, settings }) =>
        valueOf(fieldOf(settings, "default")) === true
          ? ""
          : `${shownText(fieldOf(settings, "id")) || component.name}.`,
      ),
    ),
    files: filesIn(folder),
    embeds: embedFolder === undefined ? [] : filesIn(embedFolder),
    steps: [...some(nodes.flatMap((node) => stringOf(fieldOf(node, "id")) ?? [])), END],
    expands: agent === undefined || model.graphs.get(agent)?.file === undefined,
  };
}
