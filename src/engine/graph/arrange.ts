import { layeredLayout } from "./layered.ts";
import { type Direction, GAP, type Layout, type Point, type Shape } from "./layout.ts";

/** Dagre draws best, but its time grows steeply with the links, and the worker answers nothing else meanwhile. */
const MAX_DAGRE_LINKS = 130;
const MAX_REMEMBERED = 24;

const remembered = new Map<string, Layout>();

/** The direction in which the graph is drawn larger in a pane of this width over height. */
export function betterDirection(shape: Shape, aspect: number): Direction {
  const extent = (direction: Direction): number => {
    const { width, height } = layeredLayout(withoutLoners(shape).linked, direction);
    return Math.max(width / aspect, height);
  };
  return extent("down") <= extent("right") ? "down" : "right";
}

/** Lays a shape out, unless it has been lately: so nothing moves, and nothing is spent, until the structure changes. */
export async function arrange(shape: Shape, direction: Direction): Promise<Layout> {
  const key = JSON.stringify([direction, shape]);
  const layout = remembered.get(key) ?? (await arrangeAfresh(shape, direction));
  remembered.delete(key);
  remembered.set(key, layout);
  if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value!);
  return layout;
}

function withoutLoners({ boxes, links }: Shape): { linked: Shape; kept: number[] } {
  const kept = [...new Set(links.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const indexes = new Map(kept.map((box, index) => [box, index]));
  const renumbered = links.map((link) => ({ ...link, from: indexes.get(link.from)!, to: indexes.get(link.to)! }));
  return { linked: { boxes: kept.map((box) => boxes[box]!), links: renumbered }, kept };
}

/** Boxes without links would all stand in the first layer and stretch it, so they go in rows underneath. */
async function arrangeAfresh(shape: Shape, direction: Direction): Promise<Layout> {
  const { linked, kept } = withoutLoners(shape);
  const layout =
    linked.links.length === 0 || linked.links.length > MAX_DAGRE_LINKS
      ? layeredLayout(linked, direction)
      : await dagreLayout(linked, direction);
  const placed = new Map(kept.map((box, index) => [box, layout.centres[index]!]));
  const lonersArea = shape.boxes.reduce(
    (sum, box, index) => sum + (placed.has(index) ? 0 : (box.width + GAP.across) * (box.height + GAP.across)),
    0,
  );
  const rowWidth = Math.max(layout.width, Math.sqrt(lonersArea) * 1.5);
  let { width, height } = layout;
  let [left, top] = [0, kept.length === 0 ? 0 : height + GAP.along];
  const centres = shape.boxes.map((box, index): Point => {
    if (placed.has(index)) return placed.get(index)!;
    if (left > 0 && left + box.width > rowWidth) [left, top] = [0, height + GAP.across];
    const centre = { x: left + box.width / 2, y: top + box.height / 2 };
    [width, height] = [Math.max(width, left + box.width), Math.max(height, top + box.height)];
    left += box.width + GAP.across;
    return centre;
  });
  return { centres, routes: layout.routes, width, height };
}

async function dagreLayout({ boxes, links }: Shape, direction: Direction): Promise<Layout> {
  // Questions that are already waiting, such as for the underlines, go first.
  const [{ Graph, layout }] = await Promise.all([
    import("@dagrejs/dagre"),
    new Promise((resume) => setTimeout(resume)),
  ]);
  const graph = new Graph({ multigraph: true });
  graph.setGraph({
    rankdir: direction === "down" ? "TB" : "LR",
    nodesep: GAP.across,
    edgesep: 10,
    ranksep: direction === "down" ? GAP.along + 10 : GAP.along,
  });
  boxes.forEach((box, index) => graph.setNode(String(index), { ...box }));
  const routed = links.map(({ from, to, label }, index) => {
    const edge: { labelpos: string; points?: Point[] } & Partial<Point> = { ...label, labelpos: "c" };
    if (from !== to) graph.setEdge(String(from), String(to), edge, String(index));
    return edge;
  });
  layout(graph);
  const centres = boxes.map((_, index): Point => {
    const { x, y } = graph.node(String(index)) as Point;
    return { x, y };
  });
  const routes = routed.map(({ points = [], x, y }) => {
    const via = points.slice(1, -1);
    return { via, label: x === undefined || y === undefined ? (via[via.length >> 1] ?? { x: 0, y: 0 }) : { x, y } };
  });
  const { width, height } = graph.graph() as { width: number; height: number };
  return { centres, routes, width, height };
}
