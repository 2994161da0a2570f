import type { FileTree } from "../../files/tree.ts";
import { type FormField, formOf } from "../../schema/form.ts";
import {
  boolean,
  childSchema,
  choice,
  list,
  record,
  type RecordSchema,
  required,
  type Schema,
  text,
} from "../../schema/schema.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { fieldOf, isNull, nodeAt, type NodePath, pairsOf, stringOf, type YamlNode } from "../../yaml/node.ts";
import { readYaml } from "../../yaml/read.ts";
import { findKind } from "../catalog/catalog.ts";
import { type KindInfo, open, SOURCE_FIELDS } from "../catalog/fields.ts";
import { type Component, pairName, pathOf } from "../document/document.ts";
import { DOCUMENT_SCHEMA, HOOK_SLOTS } from "../document/schema.ts";
import { GRAPH_SCHEMA, NODE_CONFIGS } from "../graph/schema.ts";
import type { DeploymentModel } from "../model.ts";
import { withPairs, withValue } from "../nodes.ts";
import { RUNTIME_SCHEMA } from "../runtime/schema.ts";
import { sourceReference } from "../settings/sources.ts";
import type { Focus } from "../views/focus.ts";
import { isLiteralSecret } from "../views/shown.ts";
import { type Port, portsOf } from "./ports.ts";
import { type EntryRef, settingsFileOf } from "./resources.ts";
import { componentsOfEntry, selectionOf } from "./selection.ts";
import { stepTypesOf, writtenGraph } from "./steps.ts";

export interface Inspection {
  readonly title: string;
  /** Set if the forms' paths are in this agent's graph, and not in the document. */
  readonly agent?: string;
  readonly parts: readonly InspectedPart[];
}

export interface InspectedPart {
  readonly title?: string;
  readonly note?: string;
  readonly form: FormField;
  readonly ports: readonly Port[];
  readonly removable?: boolean;
}

export interface Inspected {
  readonly tree: FileTree;
  readonly model: DeploymentModel;
  readonly diagnostics: readonly Diagnostic[];
  readonly settingsSchemaOf: (kind: KindInfo) => Schema;
}

const OPEN_SETTINGS = open("Drydock does not know this kind's settings.");

const MODEL_ID = { provider: required(text("The provider's id.")), name: required(text("The model's name.")) };
const USUAL_TYPES = new Map<string, Schema>([
  ["model", open("", { id: required(open("Which model.", MODEL_ID)), profile: text("The provider's profile.") })],
  ["stream", boolean()],
  ["all_tools", boolean()],
  ["tools", list(undefined, text())],
]);

/** The forms for what is selected. With nothing selected: `runtime`, or the graph's own fields. */
export function inspect(inspected: Inspected, focus: Focus): Inspection {
  const { model } = inspected;
  const selection = selectionOf(model, focus);
  if (focus.agent !== undefined) {
    const path =
      selection && "index" in selection ? [selection.is === "step" ? "nodes" : "edges", selection.index] : [];
    return inspectGraph(inspected, focus.agent, path);
  }
  if (selection && "entry" in selection) return inspectEntry(inspected, selection.entry);
  const form = formAt(inspected, RUNTIME_SCHEMA, fieldOf(model.root, "runtime"), ["runtime"]);
  return {
    title: "Runtime",
    parts: [{ note: `${RUNTIME_SCHEMA.doc} Select a node to edit that instead.`, form, ports: [] }],
  };
}

function formAt(
  { model, diagnostics }: Inspected,
  schema: Schema,
  node: YamlNode | undefined,
  path: NodePath,
): FormField {
  return formOf(schema, node, { path, diagnostics, conceals: (scalar) => isLiteralSecret(model, scalar) });
}

function schemaAt(schema: Schema, path: NodePath): RecordSchema {
  return path.reduce<Schema | undefined>(childSchema, schema) as RecordSchema;
}

/** A record and its value without some fields, which are shown elsewhere. */
function without(schema: Schema, node: YamlNode | undefined, names: readonly string[]): [Schema, YamlNode | undefined] {
  const fields = Object.entries(schema.type === "record" ? schema.fields : {}).filter(
    ([name]) => !names.includes(name),
  );
  const pairs = pairsOf(node).filter(({ name }) => !names.includes(name));
  return [record(schema.doc, Object.fromEntries(fields)), node?.kind === "map" ? { ...node, pairs } : node];
}

function withField(node: YamlNode | undefined, name: string, value: YamlNode | undefined): YamlNode | undefined {
  if (node?.kind !== "map" || !value) return node;
  return withPairs(node, (pair) => (pair.name === name ? withValue(pair, value) : pair));
}

function inspectEntry(inspected: Inspected, entry: EntryRef): Inspection {
  const { model } = inspected;
  const components = componentsOfEntry(model, entry);
  const parts = components.map((component) => partOf(inspected, component));
  if (entry.section === "resources") return { title: entry.name, parts };
  const path = [entry.section, entry.name];
  const elsewhere = [...HOOK_SLOTS, ...(components[0]?.slot === "engine" ? ["engine"] : [])];
  const own = without(schemaAt(DOCUMENT_SCHEMA, path), nodeAt(model.root, path), elsewhere);
  return { title: entry.name, parts: [{ form: formAt(inspected, ...own, path), ports: [] }, ...parts] };
}

function partOf(inspected: Inspected, component: Component): InspectedPart {
  const { tree, model, settingsSchemaOf } = inspected;
  const { slot, name, kind } = component;
  const [path, info] = [pathOf(component), findKind(model.catalog, component)];
  const file = slot === "resource" ? settingsFileOf(model, name) : undefined;
  const declared = info ? settingsSchemaOf(info) : OPEN_SETTINGS;
  let schema: Schema = declared.type === "any" ? { ...OPEN_SETTINGS, doc: declared.doc } : declared;
  let settings = file === undefined ? component.settings?.value : readYaml(file, tree.file(file)!, GO_YAML).root;
  if (slot === "resource" && file === undefined && sourceReference(settings)) schema = record(undefined, SOURCE_FIELDS);
  // A graph that is written in place has a picture of its own.
  if (slot === "engine" && model.graphs.get(name)?.file === undefined && writtenGraph(model, name))
    [schema, settings] = without(schema, settings, ["graph"]);

  const { fields } = schemaAt(DOCUMENT_SCHEMA, path);
  const isHook = slot !== "resource" && slot !== "engine";
  const impls = model.catalog.filter((each) => each.kind === kind && each.impl !== "").map(({ impl }) => impl);
  const implField = isHook ? "type" : "impl";
  const hasSettings =
    declared.type !== "any" && (schema.type !== "record" || schema.open || Object.keys(schema.fields).length > 0);
  const whole = record(undefined, {
    ...fields,
    ...(info && impls.length > 0 && { [implField]: required(choice(fields[implField]!.doc!, impls)) }),
    settings: { ...schema, required: hasSettings },
  });
  // The deps of a known kind are its ports.
  const shown = without(whole, withField(nodeAt(model.root, path), "settings", settings), info ? ["deps"] : []);
  return {
    title: slot === "resource" ? undefined : isHook ? `${slot} hook` : "Engine",
    note: [info?.doc ?? `${pairName(component)} is not a known kind.`, file && `Its settings are in ${file}.`]
      .filter(Boolean)
      .join(" "),
    form: formAt(inspected, ...shown, path),
    ports: info ? portsOf(model, component) : [],
    removable: isHook,
  };
}

/** The checks take any value for a field whose type differs by version. A form needs the usual one. */
function withUsualTypes(config: Schema): Schema {
  if (config.type !== "record") return config;
  const typed = Object.entries(config.fields).map(([name, field]): [string, Schema] => {
    const usual = USUAL_TYPES.get(name) ?? (/_(key|channel)$/.test(name) ? text() : field);
    return [name, field.type === "any" ? { ...usual, doc: field.doc } : field];
  });
  return { ...config, fields: Object.fromEntries(typed) };
}

function inspectGraph(inspected: Inspected, agent: string, path: NodePath): Inspection {
  const { model } = inspected;
  const node = nodeAt(writtenGraph(model, agent), path);
  if (isNull(node)) return { title: "This graph is given as text. Change it in the editor.", parts: [] };
  const base = schemaAt(GRAPH_SCHEMA, path);
  const inspection = (title: string, schema: Schema, hidden: readonly string[]): Inspection => ({
    title,
    agent,
    parts: [{ note: schema.doc, form: formAt(inspected, ...without(schema, node, hidden), path), ports: [] }],
  });
  if (path.length === 0) return inspection("Graph", base, ["nodes", "edges"]);
  if (path[0] === "edges")
    return inspection(
      "Edge",
      record(base.doc, { ...base.fields, condition: { ...base.fields.condition!, required: true } }),
      [],
    );
  const config = NODE_CONFIGS.get(stringOf(fieldOf(node, "type")) ?? "") ?? base.fields.config!;
  const type = required(
    choice(
      base.fields.type!.doc!,
      stepTypesOf(model, agent).map((each) => each.type),
    ),
  );
  const schema = record(config.doc, { ...base.fields, type, config: required(withUsualTypes(config)) });
  return inspection(stringOf(fieldOf(node, "id")) ?? "", schema, ["id"]);
}
