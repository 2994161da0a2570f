import type { FileTree } from "../../files/tree.ts";
import { checkSchema } from "../../schema/check.ts";
import type { Schema } from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { fieldOf, isNull, type MapNode, pairsOf, type YamlNode } from "../../yaml/node.ts";
import { readYaml } from "../../yaml/read.ts";
import { deployCode, type Report, throwOnError } from "../faults.ts";
import { emptyMapAt, withPairs, withValue } from "../nodes.ts";
import { type DeploymentDocument, documentOf, type Layer } from "./document.ts";
import { mergeLayer } from "./merge.ts";
import { DOCUMENT_SCHEMA, LAYER_SCHEMA } from "./schema.ts";
import { properlySpelt } from "./spelling.ts";

/** Decodes, validates and merges layers, lowest priority first. Nothing, if `report` lets an unreadable one pass. */
export function loadLayers(tree: FileTree, files: readonly string[]): DeploymentDocument;
/** With `only`, as if no other resources were written. */
export function loadLayers(
  tree: FileTree,
  files: readonly string[],
  report: Report,
  only?: ReadonlySet<string>,
): DeploymentDocument | undefined;
export function loadLayers(
  tree: FileTree,
  files: readonly string[],
  report: Report = throwOnError,
  only?: ReadonlySet<string>,
): DeploymentDocument | undefined {
  if (files.length === 0) throw new RangeError("A deployment needs at least one layer.");
  const layers = files.flatMap(
    (file, index) => readLayer(tree, file, index === 0 ? DOCUMENT_SCHEMA : LAYER_SCHEMA, report, only) ?? [],
  );
  if (layers.length < files.length) return undefined;
  const root = layers.map((layer) => layer.root).reduce(mergeLayer);
  if (layers.length > 1) validate(touchedBy(layers.slice(1), root), DOCUMENT_SCHEMA, report);
  return documentOf(layers, root);
}

function readLayer(
  tree: FileTree,
  file: string,
  schema: Schema,
  report: Report,
  only?: ReadonlySet<string>,
): Layer | undefined {
  const entry = tree.file(file);
  if (!entry) {
    const fault = tree.opened(file) ? "This is a folder. Name the layer's file." : "This file does not exist.";
    report(error("deploy.missing-layer", fault, { file }));
    return undefined;
  }
  const { root: written, diagnostics } = readYaml(file, entry, GO_YAML);
  for (const diagnostic of diagnostics) report(diagnostic);
  if (!written) return undefined;
  const wanted = only && written.kind === "map" ? withResources(written, only) : written;
  const root = isNull(wanted) ? emptyMapAt(wanted) : properlySpelt(wanted, DOCUMENT_SCHEMA, report);
  validate(root, schema, report);
  return root.kind === "map" ? { file, root } : undefined;
}

/** Without the resources that only the first layer writes, which have been validated with it. */
function touchedBy(later: readonly Layer[], root: MapNode): MapNode {
  const names = new Set(later.flatMap((layer) => pairsOf(fieldOf(layer.root, "resources")).map(({ name }) => name)));
  return withResources(root, names);
}

function withResources(root: MapNode, names: ReadonlySet<string>): MapNode {
  return withPairs(root, (pair) =>
    pair.name === "resources" && pair.value.kind === "map"
      ? withValue(pair, { ...pair.value, pairs: pair.value.pairs.filter(({ name }) => names.has(name)) })
      : pair,
  );
}

function validate(root: YamlNode, schema: Schema, report: Report): void {
  for (const fault of checkSchema(root, schema, { code: deployCode })) report(fault);
}

/** For each resource or agent, the file of the last layer that has its name as a key. */
export function provenanceOf({ layers }: DeploymentDocument, section: "resources" | "agents"): Map<string, string> {
  return new Map(layers.flatMap(({ file, root }) => pairsOf(fieldOf(root, section)).map(({ name }) => [name, file])));
}
