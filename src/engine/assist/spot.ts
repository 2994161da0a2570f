import { findKind } from "../deploy/catalog/catalog.ts";
import { type KindInfo, SOURCE_FIELDS } from "../deploy/catalog/fields.ts";
import type { Component } from "../deploy/document/document.ts";
import { DOCUMENT_SCHEMA, HOOK_KINDS, type HookSlot } from "../deploy/document/schema.ts";
import { GRAPH_SCHEMA, NODE_CONFIGS } from "../deploy/graph/schema.ts";
import { RUNTIME_SCHEMA } from "../deploy/runtime/schema.ts";
import { sourceReference } from "../deploy/settings/sources.ts";
import { MCP_SCHEMA, SCHEDULE_SCHEMA } from "../packages/schemas/manifests.ts";
import { childSchema, kindOfSchema, record, type Schema, type TextSchema } from "../schema/schema.ts";
import {
  childOf,
  fieldOf,
  itemsOf,
  type NodePath,
  pairOf,
  pairsOf,
  pathAtOffset,
  type ScalarNode,
  stringOf,
  type YamlNode,
} from "../yaml/node.ts";
import { declaredSchema } from "./declared-schema.ts";
import type { Reading } from "./reading.ts";

/** The resource, engine or hook that a value is part of. */
export interface Holder extends Pick<Component, "slot" | "name" | "kind" | "impl"> {
  readonly info: KindInfo | undefined;
}

/** One value of a file, with all that the schemas say of it. */
export interface Spot {
  readonly reading: Reading;
  readonly parent: Spot | undefined;
  readonly path: NodePath;
  readonly key: ScalarNode | undefined;
  readonly node: YamlNode;
  /** Where it depends on other values, as settings do on a kind, that is already worked out. */
  readonly schema: Schema | undefined;
  readonly holder: Holder | undefined;
  /** Which `${…}` are expanded here. */
  readonly references: "settings" | "runtime" | "graph" | "options" | undefined;
}

const SOURCE = record("The file that holds this value.", SOURCE_FIELDS);
const MANIFESTS = new Map<string | undefined, Schema>([
  ["mcp", MCP_SCHEMA],
  ["schedule", SCHEDULE_SCHEMA],
]);
const REFERENCES_BY_ROLE = new Map<string | undefined, Spot["references"]>([
  ["settings", "settings"],
  ["runtime", "runtime"],
  ["overlay", "options"],
]);

export function rootSpot(reading: Reading): Spot | undefined {
  const { root, schema, owner } = reading;
  if (!root) return undefined;
  const holder = owner && withInfo(reading, owner);
  const references = schema === GRAPH_SCHEMA ? "graph" : REFERENCES_BY_ROLE.get(schema?.role);
  const spot: Spot = { reading, parent: undefined, path: [], key: undefined, node: root, schema, holder, references };
  return { ...spot, schema: dependentSchema(spot) ?? schema };
}

function childSpot(parent: Spot, step: string | number, node: YamlNode, key?: ScalarNode): Spot {
  const { reading } = parent;
  const [path, schema] = [[...parent.path, step], childSchema(parent.schema, step)];
  const holder = parent.holder ?? (reading.schema === DOCUMENT_SCHEMA ? holderAt(reading, path, node) : undefined);
  const references = parent.references ?? REFERENCES_BY_ROLE.get(schema?.role);
  const spot = { reading, parent, path, key, node, schema, holder, references };
  const dependent = schema?.role === undefined ? undefined : dependentSchema(spot);
  return dependent ? { ...spot, schema: { ...dependent, doc: schema!.doc, role: schema!.role } } : spot;
}

export function childrenOf(spot: Spot): Spot[] {
  return spot.node.kind === "map"
    ? spot.node.pairs.map(({ name, key, value }) => childSpot(spot, name, value, key))
    : itemsOf(spot.node).map((item, index) => childSpot(spot, index, item));
}

/** The innermost key or value at an offset. */
export function spotAt(reading: Reading, offset: number): (Spot & { readonly onKey: boolean }) | undefined {
  const root = rootSpot(reading);
  if (!root) return undefined;
  const { path, onKey } = pathAtOffset(root.node, offset);
  const spot = path.reduce<Spot>(
    (parent, step) => childSpot(parent, step, childOf(parent.node, step)!, pairOf(parent.node, String(step))?.key),
    root,
  );
  return { ...spot, onKey };
}

/** What a layer leaves out, the others say. A list of hooks is never merged. */
function holderAt(reading: Reading, [section, step, slot, index]: NodePath, node: YamlNode): Holder | undefined {
  const name = String(step);
  const own = (field: string): string | undefined => stringOf(fieldOf(node, field)) || undefined;
  if (section === "agents" && index !== undefined && Object.hasOwn(HOOK_KINDS, slot!)) {
    const hooks = slot as HookSlot;
    return withInfo(reading, { slot: hooks, name, kind: HOOK_KINDS[hooks], impl: own("type") ?? "" });
  }
  const isResource = section === "resources" && step !== undefined;
  if (!isResource && !(section === "agents" && slot === "engine")) return undefined;
  const merged = isResource ? reading.stack!.resources.get(name) : reading.stack!.agents.get(name)?.engine;
  const [kind, impl] = [own("kind") ?? merged?.kind ?? "", own("impl") ?? merged?.impl ?? ""];
  return withInfo(reading, { slot: isResource ? "resource" : "engine", name, kind, impl });
}

function withInfo({ stack }: Reading, { slot, name, kind, impl }: Omit<Holder, "info">): Holder {
  return { slot, name, kind, impl, info: findKind(stack!.catalog, { kind, impl }) };
}

export function settingsSchemaOf(info: KindInfo): Schema {
  return info.settings ?? declaredSchema(info);
}

/** Whether `{file: …}` may stand in place of the whole value. */
export function canBeLoaded({ schema, holder, parent }: Spot): boolean {
  return schema?.role === "graph" || (schema?.role === "settings" && holder?.slot === "resource" && !!parent);
}

function dependentSchema(spot: Spot): Schema | undefined {
  const { schema, node, parent, holder } = spot;
  if (canBeLoaded(spot) && sourceReference(node)) return SOURCE;
  switch (schema?.role) {
    case "settings":
      return holder?.info && settingsSchemaOf(holder.info);
    case "runtime":
      return RUNTIME_SCHEMA;
    case "graph":
      return GRAPH_SCHEMA;
    case "node-config":
      return NODE_CONFIGS.get(stringOf(fieldOf(parent?.node, "type")) ?? "");
    case "overlay":
      return MANIFESTS.get(componentField(spot, "kind"));
    default:
      return undefined;
  }
}

/** A field of the recipe's component that a value is part of. */
export function componentField({ reading, path }: Spot, field: string): string | undefined {
  return stringOf(fieldOf(childOf(fieldOf(reading.root, "components"), path[1]!), field))?.trim();
}

/** The schema itself, or those of its options that are for this kind of value. */
export function optionsFor(schema: Schema | undefined, kind: YamlNode["kind"]): Schema[] {
  if (schema?.type === "either") return schema.options.flatMap((option) => optionsFor(option, kind));
  return schema && kindOfSchema(schema) === kind ? [schema] : [];
}

export function keySchemaOf({ parent }: Spot): TextSchema | undefined {
  return parent?.schema?.type === "map" ? parent.schema.key : undefined;
}

/** The graph that a value is part of. */
export function graphAround(spot: Spot): Spot {
  return spot.parent && spot.schema?.role !== "graph" ? graphAround(spot.parent) : spot;
}

export function isInFlow({ parent }: Spot): boolean {
  return parent !== undefined && parent.node.kind !== "scalar" && parent.node.flow;
}

/** The text of a field in each item of a list. */
export function fieldOfEach(node: YamlNode | undefined, field: string): string[] {
  return itemsOf(node).flatMap((item) => stringOf(fieldOf(item, field)) || []);
}

export function keysOf(node: YamlNode | undefined): string[] {
  return pairsOf(node).map(({ name }) => name);
}
