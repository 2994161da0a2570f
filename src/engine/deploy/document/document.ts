import type { Span } from "../../text/span.ts";
import {
  contentSpan,
  fieldOf,
  itemsOf,
  type MapNode,
  type Pair,
  pairOf,
  pairsOf,
  stringOf,
  type YamlNode,
} from "../../yaml/node.ts";
import { parseRef } from "./ref.ts";
import { hasEngine, HOOK_KINDS, HOOK_SLOTS, type HookSlot } from "./schema.ts";

export const SECRET_STORE = "secret.Store";

export interface Layer {
  readonly file: string;
  /** With fields in their proper spelling. */
  readonly root: MapNode;
}

/** The merged layers. Whatever has the wrong shape has been reported, and is left out or empty here. */
export interface DeploymentDocument {
  readonly layers: readonly Layer[];
  readonly root: MapNode;
  readonly resources: ReadonlyMap<string, Component>;
  readonly agents: ReadonlyMap<string, AgentDefinition>;
}

/** Something that a factory builds: a resource, an engine or a hook. */
export interface Component {
  readonly slot: "resource" | "engine" | HookSlot;
  /** The resource's name, or the agent's. */
  readonly name: string;
  /** A hook's place in its list; otherwise 0. */
  readonly index: number;
  readonly kind: string;
  readonly impl: string;
  readonly deps: readonly Dep[];
  /** As written and merged: not loaded, not expanded. */
  readonly settings: Pair | undefined;
  /** Its key; for a hook, its `type` key. */
  readonly at: Span;
}

export interface Dep {
  readonly key: string;
  readonly keyAt: Span;
  /** The name of a resource or an external; absent if the ref is malformed. */
  readonly target: string | undefined;
  readonly item: string | undefined;
  /** The whole ref, without quotes. */
  readonly targetAt: Span;
}

export interface AgentDefinition {
  readonly name: string;
  readonly at: Span;
  readonly node: YamlNode;
  readonly engine: Component | undefined;
  /** In binding sequence. */
  readonly hooks: readonly Component[];
}

export function documentOf(layers: readonly Layer[], root: MapNode): DeploymentDocument {
  const resources = new Map<string, Component>();
  for (const { name, key, value } of pairsOf(fieldOf(root, "resources"))) {
    resources.set(name, componentOf("resource", name, 0, key, value));
  }
  const agents = new Map(pairsOf(fieldOf(root, "agents")).map((pair) => [pair.name, agentOf(pair)]));
  return { layers, root, resources, agents };
}

function agentOf({ name, key, value }: Pair): AgentDefinition {
  const engine = hasEngine(value) ? pairOf(value, "engine") : undefined;
  const hooks = HOOK_SLOTS.flatMap((slot) =>
    itemsOf(fieldOf(value, slot)).map((hook, index) =>
      componentOf(slot, name, index, pairOf(hook, "type")?.key ?? hook, hook),
    ),
  );
  return {
    name,
    at: contentSpan(key),
    node: value,
    engine: engine && componentOf("engine", name, 0, engine.key, engine.value),
    hooks,
  };
}

function componentOf(slot: Component["slot"], name: string, index: number, key: YamlNode, node: YamlNode): Component {
  const isHook = slot !== "resource" && slot !== "engine";
  return {
    slot,
    name,
    index,
    kind: isHook ? HOOK_KINDS[slot] : (stringOf(fieldOf(node, "kind")) ?? ""),
    impl: stringOf(fieldOf(node, isHook ? "type" : "impl")) ?? "",
    deps: pairsOf(fieldOf(node, "deps")).map(depOf),
    settings: pairOf(node, "settings"),
    at: contentSpan(key),
  };
}

function depOf({ name, key, value }: Pair): Dep {
  const ref = parseRef(stringOf(value) ?? "");
  return { key: name, keyAt: contentSpan(key), target: ref?.name, item: ref?.item, targetAt: contentSpan(value) };
}

/** An agent's engine and hooks, in binding sequence. */
export function partsOf({ engine, hooks }: AgentDefinition): readonly Component[] {
  return engine ? [engine, ...hooks] : hooks;
}

export function componentsOf({ resources, agents }: DeploymentDocument): Component[] {
  return [...resources.values(), ...[...agents.values()].flatMap(partsOf)];
}

/** Where a component stands in the document. */
export function pathOf({ slot, name, index }: Component): (string | number)[] {
  if (slot === "resource") return ["resources", name];
  return slot === "engine" ? ["agents", name, slot] : ["agents", name, slot, index];
}

/** A resource's name, or an agent's part: `helper.engine`, `helper.commit[0]`. */
export function shortLabelOf({ slot, name, index }: Component): string {
  if (slot === "resource") return name;
  return slot === "engine" ? `${name}.engine` : `${name}.${slot}[${index}]`;
}

/** How messages call a component: `resources.bus`, `agents.helper.engine`. */
export function labelOf(component: Component): string {
  return `${component.slot === "resource" ? "resources" : "agents"}.${shortLabelOf(component)}`;
}

/** A kind and impl as people write the pair: `event.Bus/memory`. */
export function pairName({ kind, impl }: { readonly kind: string; readonly impl?: string }): string {
  return impl ? `${kind}/${impl}` : kind;
}
