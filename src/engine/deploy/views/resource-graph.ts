import type { Graph, GraphEdge, GraphFault, GraphNode } from "../../graph/graph.ts";
import { worstOf } from "../../graph/worst.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { fieldOf, pairsOf } from "../../yaml/node.ts";
import { type Component, componentsOf, type Dep, pairName } from "../document/document.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { expandedScalars } from "../settings/expanded.ts";
import { FaultIndex } from "./faults.ts";

/** By the part of a kind before its dot. */
const FAMILIES = new Set("event secret workspace sandbox inference tool checkpoint delegation memory".split(" "));
const CATEGORIES = new Map([
  ["agent.ScriptRuntime", "script"],
  ["agent.ScriptBindings", "script"],
  ["graph.NodeType", "script"],
  ["agent.CheckpointStore", "checkpoint"],
]);

const ON_CYCLE: GraphFault = { severity: "error", message: "This is part of a dependency cycle." };

export function categoryOf(kind: string): string {
  const family = kind.split(".", 1)[0]!;
  return CATEGORIES.get(kind) ?? (FAMILIES.has(family) ? family : "resource");
}

/** `resource:NAME`, or `agent:NAME` for an agent's parts. Externals and missing targets count as resources. */
export function nodeIdOf({ slot, name }: Pick<Component, "slot" | "name">): string {
  return `${slot === "resource" ? "resource" : "agent"}:${name}`;
}

export function edgeIdOf(component: Component, key: string): string {
  return JSON.stringify([nodeIdOf(component), component.slot, component.index, key]);
}

const resourceId = (name: string): string => nodeIdOf({ slot: "resource", name });
const agentId = (name: string): string => nodeIdOf({ slot: "engine", name });

/** Resources, externals and agents. An edge runs from what needs to what is needed. */
export function resourceGraph(model: DeploymentModel, diagnostics: readonly Diagnostic[]): Graph {
  const index = new FaultIndex(diagnostics);
  const cycleOf = new Map(model.cycles.flatMap((cycle) => cycle.map(({ name }) => [resourceId(name), cycle] as const)));
  const missing = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();

  const addDep = (component: Component, { key, keyAt, target, item, targetAt }: Dep): void => {
    if (target === undefined) return;
    const external = model.externals.get(target);
    const [from, to] = [nodeIdOf(component), resourceId(external?.shownName ?? target)];
    if (!external && !model.resources.has(target) && !missing.has(to)) {
      missing.set(to, { id: to, label: target, detail: "not defined", category: "missing", at: targetAt });
    }
    const faults = index.within({ ...keyAt, end: targetAt.end });
    const cyclic = cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to);
    const hook = component.slot === "resource" || component.slot === "engine" ? "" : `${component.impl}: `;
    const id = edgeIdOf(component, key);
    const label = hook + key + (item === undefined ? "" : ` /${item}`);
    const fault = worstOf(cyclic ? [...faults, ON_CYCLE] : faults);
    edges.set(id, { id, from, to, label, style: cyclic ? "conflict" : "plain", fault, at: targetAt });
  };
  const addSecretEdges = (component: Component): void => {
    for (const { expansion } of expandedScalars(settingsOf(model, component))) {
      const store = expansion.secret?.store;
      if (store === undefined || component.deps.some(({ target }) => target === store)) continue;
      const [from, to] = [nodeIdOf(component), resourceId(store)];
      const id = JSON.stringify([from, to]);
      if (!edges.has(id))
        edges.set(id, { id, from, to, label: "secret", style: "implied", at: expansion.steps[0]?.at });
    }
  };
  for (const component of componentsOf(model)) {
    for (const dep of component.deps) addDep(component, dep);
    addSecretEdges(component);
  }

  const faults = faultsByNode(model, index);
  const places = new Map(model.order.map((resource, place) => [resource, String(place + 1)]));
  const resources = [...model.resources.values()].map((resource): GraphNode => {
    const { name, kind, at } = resource;
    const id = resourceId(name);
    const fault = worstOf([faults.get(id), cycleOf.has(id) ? ON_CYCLE : undefined]);
    return {
      id,
      label: name,
      detail: pairName(resource),
      category: categoryOf(kind),
      badge: places.get(resource),
      fault,
      at,
    };
  });
  const externals = [...model.externals.values()].map(({ shownName, shownContract = "", at }): GraphNode => ({
    id: resourceId(shownName),
    label: shownName,
    detail: shownContract,
    category: "external",
    at,
  }));
  const agents = [...model.agents.values()].map(({ name, engine, at }): GraphNode => ({
    id: agentId(name),
    label: name,
    detail: engine ? pairName(engine) : "no engine",
    category: "agent",
    fault: faults.get(agentId(name)),
    at,
  }));
  return { nodes: [...resources, ...externals, ...missing.values(), ...agents], edges: [...edges.values()] };
}

/** The worst fault in each entry of any layer, its deps included, and in the files that it loads. */
function faultsByNode(model: DeploymentModel, index: FaultIndex): Map<string, GraphFault | undefined> {
  const worst = new Map<string, GraphFault | undefined>();
  const add = (id: string, found: readonly Diagnostic[]): void => {
    if (found.length > 0) worst.set(id, worstOf([worst.get(id), ...found]));
  };
  for (const { root } of model.layers) {
    for (const [section, idOf] of [
      ["resources", resourceId],
      ["agents", agentId],
    ] as const) {
      for (const { name, key, value } of pairsOf(fieldOf(root, section))) {
        add(idOf(name), index.within({ file: key.file, start: key.start, end: value.end }));
      }
    }
  }
  for (const { by, path } of model.sources) add(nodeIdOf(by), index.inFile(path));
  return worst;
}
