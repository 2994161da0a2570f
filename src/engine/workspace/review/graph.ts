import type { Graph, GraphEdge, GraphNode } from "../../graph/graph.ts";
import type { Difference } from "./facts.ts";

/** Both versions of a deployment's graph in one, with what came, went and changed marked, and each move in the order. */
export function overlayGraphs(before: Graph, after: Graph, differences: readonly Difference[]): Graph {
  const edited = new Set(differences.filter(({ area }) => area === "setting").map(({ owner }) => owner));
  const oldNodes = new Map(before.nodes.map((node) => [node.id, node]));
  const nodes = after.nodes.map((node): GraphNode => {
    const old = oldNodes.get(node.id);
    oldNodes.delete(node.id);
    const change = old ? (old.detail !== node.detail || edited.has(node.id) ? "changed" : undefined) : "added";
    const moved = old?.badge && node.badge && old.badge !== node.badge;
    return { ...node, change, badge: moved ? `${old.badge}→${node.badge}` : node.badge };
  });
  const idOf = ({ id, to }: GraphEdge): string => `${id} ${to}`;
  const [oldEdges, newEdges] = [new Set(before.edges.map(idOf)), new Set(after.edges.map(idOf))];
  const gone = { change: "removed", at: undefined, fault: undefined } as const;
  return {
    nodes: nodes.concat([...oldNodes.values()].map((node) => ({ ...node, ...gone, badge: undefined }))),
    edges: after.edges
      .map((edge): GraphEdge => ({ ...edge, id: idOf(edge), change: oldEdges.has(idOf(edge)) ? undefined : "added" }))
      .concat(
        before.edges.filter((edge) => !newEdges.has(idOf(edge))).map((edge) => ({ ...edge, ...gone, id: idOf(edge) })),
      ),
  };
}
