import type { YamlChange } from "../../yaml/change.ts";
import { type Data, toData } from "../../yaml/data.ts";
import { fieldOf, itemsOf, nodeAt, type NodePath, stringOf, type YamlNode } from "../../yaml/node.ts";
import { DEFAULT_SCRIPT_RUNTIME } from "../catalog/agents.ts";
import { END, NODE_CONFIGS } from "../graph/schema.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { expansionOf, shownText } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";
import { agentGraph, edgeIdBetween } from "../views/agent-graph.ts";
import type { Draft } from "./draft.ts";
import { checkNewName, freeName } from "./names.ts";
import { refuse } from "./refusal.ts";

/** A gesture in an agent's graph. Nodes and edges go by their ids in its drawing. */
export type StepGesture =
  | { readonly op: "add-step"; readonly type: string; readonly id: string; readonly after?: string }
  | { readonly op: "link"; readonly from: string; readonly to: string }
  | { readonly op: "relink"; readonly edge: string; readonly to: string }
  | { readonly op: "unlink"; readonly edge: string }
  | { readonly op: "set-entry" | "duplicate-step" | "delete-step"; readonly id: string }
  | { readonly op: "edit-graph"; readonly changes: readonly YamlChange[] };

const pathOfGraph = (agent: string): NodePath => ["agents", agent, "engine", "settings", "graph"];

/** An agent's graph before expansion. Nothing if it is given as text, which only the editor can change. */
export function writtenGraph(model: DeploymentModel, agent: string): YamlNode | undefined {
  const graph = model.graphs.get(agent);
  const root = graph?.file === undefined ? graph && nodeAt(model.root, pathOfGraph(agent)) : graph.root;
  return root?.kind === "map" ? root : undefined;
}

export function indexOfStep({ graphs }: DeploymentModel, agent: string, id: string): number {
  return itemsOf(fieldOf(graphs.get(agent)?.root, "nodes")).findIndex((node) => shownText(fieldOf(node, "id")) === id);
}

export function indexOfEdge(model: DeploymentModel, agent: string, id: string): number {
  const at = agentGraph(model, [], agent)?.edges.find((edge) => edge.id === id)?.at;
  return itemsOf(fieldOf(model.graphs.get(agent)?.root, "edges")).findIndex(({ start }) => start === at?.start);
}

const asWritten = (node: YamlNode | undefined): string | undefined => expansionOf(node)?.written ?? stringOf(node);

/** The built-in types of node, and those that the engine's `node_type` deps mount. */
export function stepTypesOf(model: DeploymentModel, agent: string): { type: string; doc: string }[] {
  const mounted = (model.agents.get(agent)?.engine?.deps ?? []).flatMap(({ target = "" }) => {
    const built = model.builtResources.get(target);
    const type = built?.component.kind === "graph.NodeType" && asWritten(fieldOf(built.settings, "type"));
    return type ? [{ type, doc: `Mounted from ${target}.` }] : [];
  });
  return [...[...NODE_CONFIGS].map(([type, { doc = "" }]) => ({ type, doc })), ...mounted];
}

/** A new node, with the config that its type cannot do without. */
export function firstStep(model: DeploymentModel, agent: string, type: string, id: string): Data {
  const engine = model.agents.get(agent)?.engine;
  if (type === "script") {
    const runtime = asWritten(fieldOf(engine?.settings?.value, "script_runtime_name")) || DEFAULT_SCRIPT_RUNTIME;
    return { id, type, config: { runtime, source: "" } };
  }
  if (type !== "inference" || engine?.deps.some(({ key }) => key === "router")) return { id, type };
  const provider = [...model.resources.values()].find(({ kind }) => kind === "inference.Provider");
  const settings = provider && settingsOf(model, provider);
  const name = asWritten(nodeAt(settings, ["spec", "models", 0, "name"])) ?? "";
  return { id, type, config: { model: { id: { provider: asWritten(fieldOf(settings, "id")) ?? "", name } } } };
}

/** Gives the node or edge that the gesture leaves selected, if it makes one. */
export function changeGraph(draft: Draft, agent: string, gesture: StepGesture): string | undefined {
  const { model } = draft;
  const root =
    writtenGraph(model, agent) ?? refuse("This graph is not a map that can be read. Change it in the editor.");
  const { file } = model.graphs.get(agent)!;
  const change = (each: YamlChange): void => {
    if (file === undefined) return draft.change({ ...each, path: [...pathOfGraph(agent), ...each.path] });
    draft.changeFile(file, sourceReference(nodeAt(model.root, pathOfGraph(agent)))!.value, each);
  };
  const [nodes, edges] = [itemsOf(fieldOf(root, "nodes")), itemsOf(fieldOf(root, "edges"))];
  const isTaken = (id: string): boolean => id === END || indexOfStep(model, agent, id) >= 0;
  const found = (index: number): number => (index >= 0 ? index : refuse("This is no longer in the graph."));
  const stepAt = (id: string): number => found(indexOfStep(model, agent, id));
  const idOf = (id: string): string => stringOf(fieldOf(nodes[stepAt(id)], "id"))!;
  const endpoint = (id: string): string => (id === END ? END : idOf(id));
  const link = (from: string, to: string): void => change({ op: "insert", path: ["edges"], value: { from, to } });
  const edgeId = (from: string, to: string): string => {
    const parallel = agentGraph(model, [], agent)!.edges.filter((edge) => edge.from === from && edge.to === to);
    return edgeIdBetween(from, to, parallel.length + 1);
  };

  switch (gesture.op) {
    case "add-step": {
      const { type, id, after } = gesture;
      checkNewName(id, isTaken(id));
      change({ op: "insert", path: ["nodes"], value: firstStep(model, agent, type, id) });
      if (after !== undefined) link(idOf(after), id);
      if (!fieldOf(root, "entry")) change({ op: "set", path: ["entry"], value: id });
      return id;
    }
    case "link":
      link(idOf(gesture.from), endpoint(gesture.to));
      return edgeId(gesture.from, gesture.to);
    case "relink": {
      const index = found(indexOfEdge(model, agent, gesture.edge));
      change({ op: "set", path: ["edges", index, "to"], value: endpoint(gesture.to) });
      return edgeId(shownText(fieldOf(edges[index], "from")), gesture.to);
    }
    case "unlink":
      change({ op: "remove", path: ["edges", found(indexOfEdge(model, agent, gesture.edge))] });
      return undefined;
    case "set-entry":
      change({ op: "set", path: ["entry"], value: idOf(gesture.id) });
      return undefined;
    case "duplicate-step": {
      const [index, id] = [stepAt(gesture.id), freeName(gesture.id, isTaken)];
      const value = new Map(toData(nodes[index]!) as Map<string, Data>).set("id", id);
      change({ op: "insert", path: ["nodes"], index: index + 1, value });
      return id;
    }
    case "delete-step": {
      const id = idOf(gesture.id);
      if (stringOf(fieldOf(root, "entry")) === id) refuse("A run starts at this node. Make another the entry first.");
      for (const [index, edge] of [...edges.entries()].toReversed())
        if (["from", "to"].some((end) => stringOf(fieldOf(edge, end)) === id))
          change({ op: "remove", path: ["edges", index] });
      change({ op: "remove", path: ["nodes", stepAt(gesture.id)] });
      return undefined;
    }
    case "edit-graph":
      gesture.changes.forEach(change);
      return undefined;
  }
}
