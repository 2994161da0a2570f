import { oncePer } from "../../engine/collections/memo.ts";
import { SECRET_STORE } from "../../engine/deploy/document/document.ts";
import { NODE_CONFIGS } from "../../engine/deploy/graph/schema.ts";
import { parentOf } from "../../engine/files/path.ts";
import { secretPlacesOfCore } from "../../engine/packages/installing/secrets.ts";
import { notedSecretPlaces } from "../../engine/workspace/secret-notes.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import { GO_YAML } from "../../engine/yaml/dialects/go-yaml.ts";
import { fieldOf, type NodePath, nodeAt, pairsOf, stringOf } from "../../engine/yaml/node.ts";
import { readYaml } from "../../engine/yaml/read.ts";
import type { SecretKnowledge } from "./finding.ts";
import { mentionedStoreFolders, storeFolder } from "./stores.ts";

/** Fields of graph nodes and node types that name a key of the agent's board. */
const BOARD_KEYS = new Set(["config_key", ...[...NODE_CONFIGS.values()].flatMap(({ fields }) => Object.keys(fields))]);

/** What the workspace's documents say about where its secrets are. */
export const secretKnowledgeOf = oncePer((workspace: Workspace): SecretKnowledge => {
  const { tree, documents, repositories, found } = workspace;
  const stacks = [
    ...documents.filter((each) => each.type === "deployment"),
    ...found.looseLayers.map((path) => ({ layers: [path] })),
  ];
  const layers = new Set(stacks.flatMap((stack) => stack.layers));
  const cores = documents.filter(({ type }) => type === "core");
  return {
    places: [...notedSecretPlaces(tree), ...cores.flatMap(({ path }) => secretPlacesOfCore(tree, path, repositories))],
    literals: stacks.flatMap((stack) => workspace.deployment(stack).model?.literalSecrets ?? []),
    isPlain: (file, path) => BOARD_KEYS.has(String(path.at(-1))) || (layers.has(file) && isName(path)),
    storeFolders: [
      ...stacks.flatMap((stack) => storeFoldersOf(workspace, stack.layers)),
      ...mentionedStoreFolders(tree),
    ],
  };
});

/** The name of a resource, an agent or a dep, which may well be `secret` or `token`. */
function isName(path: NodePath): boolean {
  return (
    (path.length === 2 && (path[0] === "resources" || path[0] === "agents")) ||
    (path.at(-2) === "deps" && !path.includes("settings"))
  );
}

/** Also read from each layer as written, so that a store still counts while its document is broken or overridden. */
function storeFoldersOf(workspace: Workspace, layers: readonly string[]): string[] {
  const built = [...(workspace.deployment({ layers }).model?.builtResources.values() ?? [])];
  const resources = layers.flatMap((path) =>
    pairsOf(fieldOf(readYaml(path, workspace.tree.file(path)!, GO_YAML).partial, "resources")),
  );
  const bases = [
    ...built
      .filter(({ component }) => component.kind === SECRET_STORE)
      .map(({ settings }) => fieldOf(settings, "base")),
    ...resources
      .filter(({ value }) => (stringOf(fieldOf(value, "kind")) ?? SECRET_STORE) === SECRET_STORE)
      .map(({ value }) => nodeAt(value, ["settings", "base"])),
  ];
  return bases.flatMap((node) => storeFolder(parentOf(layers[0]!), stringOf(node) ?? ""));
}
