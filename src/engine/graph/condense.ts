import type { Graph } from "./graph.ts";
import { groupsOf, MAX_OPENED, runOf } from "./groups.ts";

/** More than this cannot be read at once, and is slow to draw. */
const MAX_DRAWN_NODES = 150;
const MAX_DRAWN_EDGES = 400;

export interface Condensed extends Graph {
  readonly scope: "whole" | "groups" | "part";
  /** How many nodes of the graph it shows, alone or in groups. */
  readonly coveredNodes: number;
}

/**
 * What to draw of a graph: all of a small one; of a large one its groups, the smaller groups within the one in `focus`,
 * or what is around the small group, node or edge in `focus`.
 */
export function condense(graph: Graph, focus: string | undefined): Condensed {
  const coveredNodes = graph.nodes.length;
  if (coveredNodes <= MAX_DRAWN_NODES && graph.edges.length <= MAX_DRAWN_EDGES)
    return { ...graph, scope: "whole", coveredNodes };
  const run = runOf(graph, focus);
  if (run && run.members.length > MAX_OPENED)
    return { ...groupsOf(graph, run), scope: "groups", coveredNodes: run.members.length };
  const centre = run?.members.map(({ id }) => id) ?? endsOf(graph, focus);
  if (centre.length === 0) return { ...groupsOf(graph), scope: "groups", coveredNodes };
  const kept = around(graph, centre);
  const edges = graph.edges.filter(({ from, to }) => kept.has(from) && kept.has(to)).slice(0, MAX_DRAWN_EDGES);
  return { nodes: graph.nodes.filter(({ id }) => kept.has(id)), edges, scope: "part", coveredNodes: kept.size };
}

/** The node itself, or both ends of an edge. */
function endsOf({ nodes, edges }: Graph, focus: string | undefined): string[] {
  if (focus === undefined) return [];
  if (nodes.some(({ id }) => id === focus)) return [focus];
  const edge = edges.find(({ id }) => id === focus);
  return edge ? [edge.from, edge.to] : [];
}

/** Two steps out, and what a node needs before what needs it, which may be thousands. */
function around({ edges }: Graph, centre: readonly string[]): Set<string> {
  const kept = new Set(centre);
  for (let step = 0; step < 2; step++) {
    const reached = new Set(kept);
    for (const { from, to } of edges) if (kept.size < MAX_OPENED && reached.has(from)) kept.add(to);
    for (const { from, to } of edges) if (kept.size < MAX_OPENED && reached.has(to)) kept.add(from);
  }
  return kept;
}
