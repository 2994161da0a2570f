import { type Config, configFault, configSection, configuredPath, nearestConfig } from "../config/config.ts";
import { childPath, isWithin, parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { list, map, text } from "../schema/schema.ts";
import { type Diagnostic, info } from "../text/diagnostic.ts";
import { byCodePoint } from "../text/order.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { contentSpan, fieldOf, itemsOf, pairsOf, stringOf } from "../yaml/node.ts";
import { readYaml } from "../yaml/read.ts";
import { type DocumentType, type Recognised, recognise } from "./recognise.ts";

export interface DeploymentRef {
  readonly type: "deployment";
  /** The first layer. */
  readonly path: string;
  /** Lowest priority first. */
  readonly layers: readonly string[];
  /** Only a stack of a drydock.yaml has a name. */
  readonly name?: string;
  readonly config?: string;
}

export type DocumentRef =
  | DeploymentRef
  | { readonly type: Exclude<DocumentType, "deployment">; readonly path: string; readonly name?: undefined };

export interface Found {
  /** Sorted by path, and stacks of one path by name. */
  readonly documents: readonly DocumentRef[];
  readonly configs: readonly Config[];
  readonly looseLayers: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export const STACKS_SCHEMA = map(
  "Stacks of layers, such as dev and prod. Each is checked as one deployment.",
  list(
    "The layer files, lowest priority first.",
    text("A layer, relative to this file.", { notBlank: true, role: "file" }),
    { min: 1 },
  ),
);

/** The documents under a folder. One of `earlier` keeps its type while its text is broken. */
export function findDocuments(tree: FileTree, folder: string, earlier: readonly DocumentRef[] = []): Found {
  const root = tree.opened(folder);
  const recognised = new Map((root ? recognise(folder, root) : []).map((each) => [each.path, each]));
  for (const { type, path } of earlier) {
    const file =
      (type === "deployment" || type === "spec") && recognised.get(path)?.type !== type ? tree.file(path) : undefined;
    if (file && !readYaml(path, file, GO_YAML).root) recognised.set(path, { type, path });
  }
  const ofType = (type: Recognised["type"]): string[] =>
    [...recognised.values()].filter((each) => each.type === type).map(({ path }) => path);

  const nearest = [folder, ...ofType("config").map(parentOf)].flatMap((each) => nearestConfig(tree, each) ?? []);
  const configs = [...new Map(nearest.map((config) => [config.path, config])).values()];
  const diagnostics: Diagnostic[] = [];
  const stacks = configs
    .flatMap((config) => stacksOf(tree, config, diagnostics))
    .filter(({ layers }) => layers.some((layer) => isWithin(folder, layer)));
  const listedSpecs = configs
    .flatMap((config) => specsOf(tree, config, diagnostics))
    .filter((path) => isWithin(folder, path));
  const listed = new Set([...stacks.flatMap(({ layers }) => layers), ...listedSpecs]);

  const documents: DocumentRef[] = [
    ...stacks,
    ...[...new Set(listedSpecs)].map((path) => ({ type: "spec" as const, path })),
  ];
  for (const { type, path } of recognised.values()) {
    if (type === "config" || type === "loose-layer" || listed.has(path)) continue;
    documents.push(type === "deployment" ? { type, path, layers: [path] } : { type, path });
  }
  documents.sort((a, b) => byCodePoint(a.path, b.path) || byCodePoint(a.name ?? "", b.name ?? ""));

  const looseLayers = ofType("loose-layer").filter((path) => !listed.has(path));
  for (const file of looseLayers) {
    diagnostics.push(
      info(
        "workspace.loose-layer",
        "This looks like a deployment layer, but no stack lists it, so it is not checked. Add it to a stack.",
        { file },
      ),
    );
  }
  return { documents, configs, looseLayers, diagnostics };
}

function stacksOf(tree: FileTree, config: Config, diagnostics: Diagnostic[]): DeploymentRef[] {
  const section = configSection(config, "deployments", STACKS_SCHEMA);
  diagnostics.push(...section.diagnostics);
  return pairsOf(section.node).flatMap(({ name, value }) => {
    const layers = itemsOf(value).map((item) => configuredPath(config, stringOf(item)!));
    const missing = itemsOf(value).filter((_, index) => !tree.file(layers[index]!));
    for (const item of missing)
      diagnostics.push(
        configFault(`The layer "${stringOf(item)}" of the stack "${name}" does not exist.`, contentSpan(item)),
      );
    // The other layers are still the stack's, and neither loose nor deployments of their own.
    const present = layers.filter((layer) => tree.file(layer));
    return present.length === 0
      ? []
      : [{ type: "deployment", path: present[0]!, layers: present, name, config: config.path }];
  });
}

function specsOf(tree: FileTree, config: Config, diagnostics: Diagnostic[]): string[] {
  return pairsOf(fieldOf(config.document.root, "specs")).flatMap(({ name, key }) => {
    const path = configuredPath(config, name);
    if (tree.file(path)) return [path];
    diagnostics.push(configFault(`The spec "${name}" does not exist.`, contentSpan(key)));
    return [];
  });
}

/** The file to open for a document that may be a folder. */
export function mainFileOf({ type, path }: DocumentRef): string {
  if (type === "repository") return childPath(path, "repository.yaml");
  return type === "core" ? childPath(path, "agent.yaml") : path;
}
