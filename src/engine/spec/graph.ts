import type { Graph, GraphEdge, GraphFault, GraphNode } from "../graph/graph.ts";
import type { Composition } from "./capabilities.ts";
import type { CatalogEntry } from "./catalog.ts";

/**
 * An edge leads from a capability to what it names. A node's category is `capability` if the spec lists it,
 * `dependency` if it only comes along, and `missing` if it is not in the catalog or is named only by a conflict.
 */
export function capabilityGraph({ reached, activeAtStart, faults }: Composition<CatalogEntry>): Graph {
  const faultOf = new Map<string, GraphFault>();
  for (const { id, reference, diagnostic } of faults.toReversed()) {
    const fault = { severity: diagnostic.severity, message: diagnostic.message };
    faultOf.set(id, fault);
    if (reference) faultOf.set(`${id} ${reference.list} ${reference.to}`, fault);
  }
  const nodes = new Map<string, GraphNode>();
  const edges: GraphEdge[] = [];
  for (const { id, found, neededBy, origin } of reached.values()) {
    const listed = neededBy === undefined;
    nodes.set(id, {
      id,
      label: id,
      detail: found ? `${found.loading}, ${found.unload_policy}` : "not in the catalog",
      category: found ? (listed ? "capability" : "dependency") : "missing",
      badge: found && activeAtStart.has(id) ? "active" : undefined,
      fault: faultOf.get(id),
      at: listed ? origin : found?.at,
    });
    for (const list of ["dependencies", "conflicts"] as const) {
      for (const to of new Set(found?.[list])) {
        const edge = `${id} ${list} ${to}`;
        const [label, style] = list === "conflicts" ? (["conflicts", "conflict"] as const) : (["", "plain"] as const);
        edges.push({ id: edge, from: id, to, label, style, fault: faultOf.get(edge), at: found?.at });
        if (!reached.has(to))
          nodes.set(to, { id: to, label: to, detail: "not used by this spec", category: "missing" });
      }
    }
  }
  return { nodes: [...nodes.values()], edges };
}
