import type { Drawing } from "../../engine/graph/drawing.ts";
import type { Emphasis } from "./Shapes.tsx";

/** What lights up for a selected node or edge, by id. Empty if the selection is not in the drawing. */
export function emphasisOf(
  { nodes, edges }: Drawing,
  selected: string | undefined,
  transitive: boolean,
): Map<string, Emphasis> {
  const lit = new Map<string, Emphasis>();
  const edge = edges.find(({ id }) => id === selected);
  if (edge) return lit.set(edge.from, "needing").set(edge.to, "needed").set(edge.id, "selected");
  if (selected === undefined || !nodes.some(({ id }) => id === selected)) return lit;
  for (const [emphasis, near, far] of [
    ["needing", "to", "from"],
    ["needed", "from", "to"],
  ] as const) {
    const reached = new Set([selected]);
    for (const id of transitive ? reached : [selected]) {
      for (const each of edges.filter((candidate) => candidate[near] === id)) {
        reached.add(each[far]);
        lit.set(each.id, emphasis).set(each[far], emphasis);
      }
    }
  }
  return lit.set(selected, "selected");
}
