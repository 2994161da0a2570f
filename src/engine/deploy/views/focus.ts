import type { Graph } from "../../graph/graph.ts";
import { touches } from "../../text/span.ts";
import { fieldOf, itemsOf, pathAtOffset } from "../../yaml/node.ts";
import { partsOf } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import { shownText } from "../settings/expanded.ts";
import { agentGraph } from "./agent-graph.ts";
import { edgeIdOf, nodeIdOf } from "./resource-graph.ts";

/** A place in the pictures of a deployment. */
export interface Focus {
  /** Whose own graph it is in. Absent for the graph of resources. */
  readonly agent?: string;
  /** A node or an edge. */
  readonly id?: string;
}

/** What a file, or an offset in it, stands for. `opened` is the agent whose graph is on show, which stays if it can. */
export function focusAt(model: DeploymentModel, file: string, offset: number | undefined, opened?: string): Focus {
  const users = model.sources.filter(({ path }) => path === file);
  const use = users.find(({ by }) => by.slot === "engine" && by.name === opened) ?? users[0];
  if (use?.content === "graph") return { agent: use.by.name, id: inGraph(model, use.by.name, file, offset) };
  if (use?.by.slot === "engine" && use.by.name === opened)
    return { agent: opened, id: inGraph(model, opened, use.at.file, use.at.start) };
  if (use) return { id: nodeIdOf(use.by) };

  const inline = opened === undefined ? undefined : model.graphs.get(opened)?.root;
  if (inline && touches(inline, file, offset ?? inline.start))
    return { agent: opened, id: inGraph(model, opened!, file, offset) };
  return { id: offset === undefined ? undefined : inLayer(model, file, offset) };
}

function inLayer({ layers, resources, agents }: DeploymentModel, file: string, offset: number): string | undefined {
  const root = layers.find((layer) => layer.file === file)?.root;
  const [section, name] = root ? pathAtOffset(root, offset).path.map(String) : [];
  const resource = section === "resources" ? resources.get(name!) : undefined;
  const agent = section === "agents" ? agents.get(name!) : undefined;
  for (const component of resource ? [resource] : agent ? partsOf(agent) : []) {
    const dep = component.deps.find(({ keyAt, targetAt }) => touches({ ...keyAt, end: targetAt.end }, file, offset));
    if (dep?.target !== undefined) return edgeIdOf(component, dep.key);
  }
  return resource ? nodeIdOf(resource) : agent && nodeIdOf({ slot: "engine", name: agent.name });
}

function inGraph(model: DeploymentModel, agent: string, file: string, offset: number | undefined): string | undefined {
  if (offset === undefined) return undefined;
  const node = itemsOf(fieldOf(model.graphs.get(agent)?.root, "nodes")).find((each) => touches(each, file, offset));
  if (node) return shownText(fieldOf(node, "id"));
  const edges: Graph["edges"] = agentGraph(model, [], agent)?.edges ?? [];
  return edges.find(({ at }) => touches(at!, file, offset))?.id;
}
