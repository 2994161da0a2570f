import { oncePer } from "../collections/memo.ts";
import { nearestConfig } from "../config/config.ts";
import type { Bindable } from "../deploy/authoring/targets.ts";
import { type Application, readApplication } from "../deploy/catalog/application.ts";
import {
  type Component,
  componentsOf,
  type DeploymentDocument,
  documentOf,
  SECRET_STORE,
} from "../deploy/document/document.ts";
import { mergeLayer } from "../deploy/document/merge.ts";
import { DOCUMENT_SCHEMA } from "../deploy/document/schema.ts";
import { properlySpelt } from "../deploy/document/spelling.ts";
import { emptyMapAt } from "../deploy/nodes.ts";
import { sourceReference } from "../deploy/settings/sources.ts";
import { joinPath, parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { fieldOf, itemsOf, type MapNode, nodeAt, type Pair, stringOf, valueOf, type YamlNode } from "../yaml/node.ts";
import { readYaml, type YamlDocument } from "../yaml/read.ts";

/** A deployment as far as its layers can be read. Nothing is checked, so it is quick, and there for broken text too. */
export interface Stack extends DeploymentDocument, Application, Pick<Bindable, "externals"> {
  readonly tree: FileTree;
  /** The folder that `{file: …}` reads. */
  readonly folder: string;
}

/** A settings or graph file, and the component that loads it. */
export interface Included {
  readonly path: string;
  readonly by: Component;
}

export interface Store {
  readonly id: string;
  /** Whether its settings give the id. If not, the resource's name does. */
  readonly hasOwnId: boolean;
  readonly isDefault: boolean;
  readonly resource: Component;
}

export const layerRoot = oncePer(({ file, partial }: YamlDocument): MapNode => {
  const root = partial && properlySpelt(partial, DOCUMENT_SCHEMA, () => {});
  return root?.kind === "map" ? root : emptyMapAt({ file, start: 0, end: 0 });
});

const stacks = oncePer<FileTree, Map<readonly string[], Stack>>(() => new Map());

export function readStack(tree: FileTree, files: readonly string[]): Stack {
  const known = stacks(tree).get(files);
  if (known) return known;
  const layers = files.map((file) => ({ file, root: layerRoot(readYaml(file, tree.file(file)!, GO_YAML)) }));
  const folder = parentOf(files[0]!);
  const merged = layers.map(({ root }) => root).reduce(mergeLayer);
  const stack = {
    ...documentOf(layers, merged),
    externals: writtenExternals(merged),
    ...readApplication(nearestConfig(tree, folder)),
    tree,
    folder,
  };
  stacks(tree).set(files, stack);
  return stack;
}

/** Without those whose name comes from a variable. */
function writtenExternals(root: MapNode): Stack["externals"] {
  const literal = (entry: YamlNode, field: string): string | undefined => {
    const text = stringOf(fieldOf(entry, field))?.trim();
    return text && !text.includes("${") ? text : undefined;
  };
  return new Map(
    itemsOf(nodeAt(root, ["runtime", "external_deps"])).flatMap((entry) => {
      const name = literal(entry, "name");
      return name === undefined ? [] : [[name, { shownName: name, contract: literal(entry, "contract") }]];
    }),
  );
}

function pathNamedBy({ folder, embedFolder }: Stack, reference: Pair | undefined): string | undefined {
  const [base, written] = [reference?.name === "file" ? folder : embedFolder, stringOf(reference?.value)];
  return base === undefined || !written ? undefined : joinPath(base, written);
}

export const includedBy = oncePer((stack: Stack): Included[] =>
  componentsOf(stack).flatMap((by) => {
    const settings = by.settings?.value;
    const loaded = by.slot === "resource" ? settings : by.slot === "engine" ? fieldOf(settings, "graph") : undefined;
    const path = pathNamedBy(stack, sourceReference(loaded));
    return path !== undefined && stack.tree.file(path) ? { path, by } : [];
  }),
);

export const storesOf = oncePer((stack: Stack): Store[] =>
  [...stack.resources.values()]
    .filter(({ kind }) => kind === SECRET_STORE)
    .map((resource) => {
      const path = pathNamedBy(stack, sourceReference(resource.settings?.value));
      const file = path === undefined ? undefined : stack.tree.file(path);
      const settings = file ? readYaml(path!, file, GO_YAML).partial : resource.settings?.value;
      const id = stringOf(fieldOf(settings, "id"));
      const isDefault = valueOf(fieldOf(settings, "default")) === true;
      return { id: id || resource.name, hasOwnId: Boolean(id), isDefault, resource };
    }),
);
