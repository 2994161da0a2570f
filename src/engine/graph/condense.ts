import type { Graph, GraphEdge, GraphNode } from "./graph.ts";

/** More than this cannot be read at once, and is slow to draw. */
const MAX_DRAWN_NODES = 150;
const MAX_DRAWN_EDGES = 400;
const NEIGHBOURHOOD = 30;
const GROUP = "\0group ";

export interface Condensed extends Graph {
  readonly scope: "whole" | "groups" | "part";
}

/** What to draw of a graph: all of a small one; of a large one its groups, or what is around `focus`, a node or a group. */
export function condense(graph: Graph, focus: string | undefined): Condensed {
  if (graph.nodes.length <= MAX_DRAWN_NODES && graph.edges.length <= MAX_DRAWN_EDGES)
    return { ...graph, scope: "whole" };
  const members = graph.nodes.filter((node) => node.id === focus || GROUP + node.category === focus);
  if (members.length === 0) return { ...groupsOf(graph), scope: "groups" };
  const faultyFirst = [...members.filter(({ fault }) => fault), ...members.filter(({ fault }) => !fault)];
  const kept = around(
    graph,
    faultyFirst.slice(0, NEIGHBOURHOOD).map(({ id }) => id),
  );
  const edges = graph.edges.filter(({ from, to }) => kept.has(from) && kept.has(to)).slice(0, MAX_DRAWN_EDGES);
  return { nodes: graph.nodes.filter(({ id }) => kept.has(id)), edges, scope: "part" };
}

/** Two steps out, and what a node needs before what needs it, which may be thousands. */
function around({ edges }: Graph, centre: readonly string[]): Set<string> {
  const kept = new Set(centre);
  for (let step = 0; step < 2; step++) {
    const reached = new Set(kept);
    for (const { from, to } of edges) if (kept.size < NEIGHBOURHOOD && reached.has(from)) kept.add(to);
    for (const { from, to } of edges) if (kept.size < NEIGHBOURHOOD && reached.has(to)) kept.add(from);
  }
  return kept;
}

function groupsOf({ nodes, edges }: Graph): Graph {
  const groups = new Map<string, { size: number; faulty?: GraphNode }>();
  const categoryOf = new Map<string, string>();
  for (const node of nodes) {
    const group = groups.get(node.category) ?? { size: 0 };
    group.size++;
    if (node.fault && group.faulty?.fault?.severity !== "error") group.faulty = node;
    groups.set(node.category, group);
    categoryOf.set(node.id, node.category);
  }
  const bundles = new Map<string, Map<string, number>>([...groups.keys()].map((category) => [category, new Map()]));
  for (const { from, to } of edges) {
    const [bundle, target] = [bundles.get(categoryOf.get(from)!)!, categoryOf.get(to)!];
    bundle.set(target, (bundle.get(target) ?? 0) + 1);
  }
  return {
    nodes: [...groups].map(([category, { size, faulty }]) => ({
      id: GROUP + category,
      label: category,
      detail: `group of ${size.toLocaleString("en")}`,
      category,
      fault: faulty?.fault,
    })),
    edges: [...bundles].flatMap(([from, targets]) =>
      [...targets].map(([to, count]): GraphEdge => ({
        id: `${GROUP}${from} ${to}`,
        from: GROUP + from,
        to: GROUP + to,
        label: count.toLocaleString("en"),
        style: "plain",
      })),
    ),
  };
}
