import type { Graph, GraphEdge, GraphNode } from "../../graph/graph.ts";
import { worstOf } from "../../graph/worst.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { spanOf } from "../../text/span.ts";
import { contentSpan, fieldOf, itemsOf, nodeAt, type YamlNode } from "../../yaml/node.ts";
import { END, NODE_CONFIGS } from "../graph/schema.ts";
import type { DeploymentModel } from "../model.ts";
import { shownText } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";
import { FaultIndex } from "./faults.ts";

/** One agent's own graph, with the badge `entry` on its first node. Nothing if it has none that can be read. */
export function agentGraph(
  model: DeploymentModel,
  diagnostics: readonly Diagnostic[],
  agent: string,
): Graph | undefined {
  const root = model.graphs.get(agent)?.root;
  if (!root) return undefined;
  const index = new FaultIndex(diagnostics);
  // The parts of a graph that is given as text share one place, so a fault belongs to none in particular.
  const faultIn = (part: YamlNode) => (part.start === root.start ? undefined : worstOf(index.within(part)));
  const entry = shownText(fieldOf(root, "entry"));

  const nodes = new Map<string, GraphNode>();
  for (const node of itemsOf(fieldOf(root, "nodes"))) {
    const written = fieldOf(node, "id");
    const [id, type] = [shownText(written), shownText(fieldOf(node, "type"))];
    const first = nodes.get(id);
    if (first) nodes.set(id, { ...first, fault: worstOf([first.fault, faultIn(node)]) });
    if (first || !written || id === "") continue;
    nodes.set(id, {
      id,
      label: id,
      detail: [type, subjectOf(fieldOf(node, "config"))].filter(Boolean).join(" · "),
      category: NODE_CONFIGS.has(type) ? type : "script",
      badge: id === entry ? "entry" : undefined,
      fault: faultIn(node),
      at: contentSpan(written),
    });
  }

  // Drawn even if nothing leads to it, so that an edge can be dropped on it.
  if (!nodes.has(END)) nodes.set(END, { id: END, label: "end", detail: "the run is over", category: "end" });

  const endpoint = (written: YamlNode): string => {
    const id = shownText(written);
    if (!nodes.has(id))
      nodes.set(id, { id, label: id, detail: "not defined", category: "missing", at: contentSpan(written) });
    return id;
  };
  const edges = new Map<string, GraphEdge>();
  const parallel = new Map<string, number>();
  for (const edge of itemsOf(fieldOf(root, "edges"))) {
    const [start, end] = [fieldOf(edge, "from"), fieldOf(edge, "to")];
    if (!start || !end || !shownText(start) || !shownText(end)) continue;
    const [from, to, label] = [endpoint(start), endpoint(end), shownText(fieldOf(edge, "condition"))];
    // Not the edge's place in the list, so that adding one leaves the others' ids alone.
    const ends = JSON.stringify([from, to]);
    parallel.set(ends, (parallel.get(ends) ?? 0) + 1);
    const id = edgeIdBetween(from, to, parallel.get(ends)!);
    edges.set(id, {
      id,
      from,
      to,
      label,
      style: label ? "conditional" : "plain",
      fault: faultIn(edge),
      at: spanOf(edge),
    });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], entry };
}

/** `count` tells apart the edges that join the same two nodes. */
export function edgeIdBetween(from: string, to: string, count: number): string {
  return JSON.stringify([from, to, count]);
}

/** A node's model, or the name of its script's file. */
function subjectOf(config: YamlNode | undefined): string {
  const script = shownText(sourceReference(fieldOf(config, "source"))?.value);
  return shownText(nodeAt(config, ["model", "id", "name"])) || script.slice(script.lastIndexOf("/") + 1);
}
