import type { FileTree } from "../files/tree.ts";
import type { Schema } from "../schema/schema.ts";
import { holdsSecrets, secretScalars } from "../schema/secrets.ts";
import { warning } from "../text/diagnostic.ts";
import { type Span, spanOf } from "../text/span.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { fieldOf, pairsOf, type ScalarNode, type YamlNode } from "../yaml/node.ts";
import { anchorsByAlias, readYaml } from "../yaml/read.ts";
import { findKind } from "./catalog/catalog.ts";
import type { KindInfo } from "./catalog/fields.ts";
import type { Report } from "./faults.ts";
import type { Deployment } from "./protocol/deployment.ts";
import { expansionOf } from "./settings/expanded.ts";

export interface SecretFields {
  /** The expanded values that stand in a field of type secret. */
  readonly values: ReadonlySet<ScalarNode>;
  readonly literals: readonly Span[];
}

function isLiteral(node: ScalarNode): boolean {
  return !(expansionOf(node)?.written ?? String(node.value)).includes("${");
}

/** Finds the secret fields of a deployment, and warns of each literal in one. Only resources have such fields. */
export function findSecretFields(
  { document, resources }: Deployment,
  catalog: readonly KindInfo[],
  tree: FileTree,
  report: Report,
): SecretFields {
  const holders = catalog.filter(({ settings }) => settings && holdsSecrets(settings));
  const kinds = new Set(holders.map(({ kind }) => kind));
  const schemas = new Map<string, Schema | undefined>();
  const values: ScalarNode[] = [];
  for (const resource of document.resources.values()) {
    if (!kinds.has(resource.kind)) continue;
    const schema = findKind(holders, resource)?.settings;
    schemas.set(resource.name, schema);
    secretScalars(resources.get(resource.name)?.settings, schema, values);
  }
  const literals = values.filter(isLiteral);
  for (const node of literals) {
    report(warning("literal-secret", "This secret is written in the file. Use ${secret:NAME} or ${env:NAME}.", node));
  }

  // A literal that a later layer overrides is still in its file.
  const written =
    document.layers.length === 1 ? [] : document.layers.flatMap(({ root }) => pairsOf(fieldOf(root, "resources")));
  const inLayers = written.flatMap(({ name, value }) => secretScalars(fieldOf(value, "settings"), schemas.get(name)));
  const all = literals.concat(inLayers.filter(isLiteral)).flatMap((node) => [node, ...anchorOf(node, tree)]);
  return {
    values: new Set(values),
    literals: [...new Map(all.map((node) => [placeKey(node), spanOf(node)])).values()],
  };
}

function anchorOf({ alias, file, start }: ScalarNode, tree: FileTree): YamlNode[] {
  if (alias === undefined) return [];
  const anchored = anchorsByAlias(readYaml(file, tree.file(file)!, GO_YAML)).get(start);
  return anchored ? [anchored] : [];
}

/** Identifies a scalar through merging and expansion, which copy nodes but keep their place. */
export function placeKey({ file, start }: Span): string {
  return `${start} ${file}`;
}
