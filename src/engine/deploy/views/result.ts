import { childSchema, type Schema } from "../../schema/schema.ts";
import type { Json } from "../../yaml/data.ts";
import { isNull, type YamlNode } from "../../yaml/node.ts";
import type { AgentDefinition, Component } from "../document/document.ts";
import { provenanceOf } from "../document/layers.ts";
import { DOCUMENT_SCHEMA, HOOK_SLOTS, RUNTIME, SETTINGS } from "../document/schema.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { shownValue } from "./shown.ts";

export interface DeployResult {
  readonly order: readonly string[];
  readonly closeOrder: readonly string[];
  readonly document: Json;
  readonly provenance: Record<"resources" | "agents", Record<string, string>>;
  readonly expanded: Record<"resources" | "agents", Record<string, Json>>;
}

export interface ResultOptions {
  readonly revealEnv?: boolean;
  /** How a layer's tree path is printed. */
  readonly spell?: (path: string) => string;
}

/** What `drydock deploy --json` prints beside its verdict. */
export function deployResult(
  model: DeploymentModel,
  { revealEnv, spell = (path) => path }: ResultOptions = {},
): DeployResult {
  const order = model.order.map(({ name }) => name);
  const spelt = new Map(model.layers.map(({ file }) => [file, spell(file)]));
  const provenance = (section: "resources" | "agents") =>
    recordOf(provenanceOf(model, section), (file) => spelt.get(file)!);
  const settings = (component: Component | undefined): Json => {
    const node = component && settingsOf(model, component);
    return node ? shownValue(model, node, revealEnv) : {};
  };
  const agentSettings = ({ engine, hooks }: AgentDefinition): Json => ({
    engine: settings(engine),
    ...Object.fromEntries(HOOK_SLOTS.map((slot) => [slot, hooks.filter((hook) => hook.slot === slot).map(settings)])),
  });
  return {
    order,
    closeOrder: order.toReversed(),
    document: mergedDocument(model),
    provenance: { resources: provenance("resources"), agents: provenance("agents") },
    expanded: { resources: recordOf(model.resources, settings), agents: recordOf(model.agents, agentSettings) },
  };
}

function recordOf<From, To>(map: ReadonlyMap<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries([...map].map(([name, value]) => [name, convert(value)]));
}

/** The merged layers, not expanded, without the fields of the fixed structure that are empty. */
export function mergedDocument(model: DeploymentModel): Json {
  const pruned = (node: YamlNode, schema: Schema | undefined): Json => {
    if (node.kind === "scalar" || !schema || schema.type === "any") return shownValue(model, node);
    if (node.kind === "list") return node.items.map((item, index) => pruned(item, childSchema(schema, index)));
    const entries = node.pairs.flatMap(({ name, value }) => {
      const field = childSchema(schema, name);
      const shown = pruned(value, field);
      const kept = field === RUNTIME ? !isNull(value) : field === SETTINGS || schema.type === "map" || !isEmpty(shown);
      return kept ? [[name, shown] as const] : [];
    });
    return Object.fromEntries(entries);
  };
  return pruned(model.root, DOCUMENT_SCHEMA);
}

function isEmpty(value: Json): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}
