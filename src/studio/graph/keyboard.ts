import type { DrawnNode } from "../../engine/graph/drawing.ts";

/** The direction of each arrow key, as steps right and down. */
export const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
] as [string, [number, number]][]);

/** The closest node in a direction, where a step sideways counts double. */
export function nearest(
  nodes: readonly DrawnNode[],
  from: DrawnNode,
  [right, down]: [number, number],
): DrawnNode | undefined {
  const cost = (node: DrawnNode): number => {
    const [dx, dy] = [node.x + node.width / 2 - from.x - from.width / 2, node.y - from.y];
    const ahead = dx * right + dy * down;
    return ahead > 1 ? ahead + 2 * Math.abs(dx * down + dy * right) : Infinity;
  };
  return nodes.filter((node) => cost(node) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

export function focusNode(within: Element, id: string): void {
  [...within.querySelectorAll<SVGElement>("[data-node]")]
    .find(({ dataset }) => dataset.node === id)
    ?.focus({ preventScroll: true });
}
