import { layeredLayout } from "./layered.ts";
import type { Box, Direction, Layout, Shape } from "./layout.ts";

/** The width over the height of a usual pane. */
const ASPECT = 1.2;
const MAX_RECENT_LAYOUTS = 24;
const LONER_GAP = { between: 16, above: 32 };

const recentLayouts = new Map<string, Layout>();

/** The direction in which the graph is drawn larger. */
export function betterDirection(shape: Shape): Direction {
  const extent = (direction: Direction): number => {
    const { width, height } = arrange(shape, direction);
    return Math.max(width / ASPECT, height);
  };
  return extent("down") <= extent("right") ? "down" : "right";
}

/** Lays a shape out, unless it has been lately: so nothing is spent until the structure changes. */
export function arrange(shape: Shape, direction: Direction): Layout {
  const key = JSON.stringify([direction, shape]);
  const layout = recentLayouts.get(key) ?? arrangeAfresh(shape, direction);
  recentLayouts.delete(key);
  recentLayouts.set(key, layout);
  if (recentLayouts.size > MAX_RECENT_LAYOUTS) recentLayouts.delete(recentLayouts.keys().next().value!);
  return layout;
}

/** Boxes without links would all stand in the first layer and stretch it, so they go in rows underneath. */
function arrangeAfresh(shape: Shape, direction: Direction): Layout {
  const linked = [...new Set(shape.links.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const indexes = new Map(linked.map((box, index) => [box, index]));
  const layout = layeredLayout(
    {
      dense: shape.dense,
      entry: indexes.get(shape.entry ?? -1),
      boxes: linked.map((box) => shape.boxes[box]!),
      links: shape.links.map((link) => ({ ...link, from: indexes.get(link.from)!, to: indexes.get(link.to)! })),
    },
    direction,
  );
  const { between, above } = LONER_GAP;
  const lonersArea = shape.boxes.reduce(
    (sum, box, index) => sum + (indexes.has(index) ? 0 : (box.width + between) * (box.height + between)),
    0,
  );
  const rowWidth = Math.max(layout.width, Math.sqrt(lonersArea) * 1.5);
  let { width, height } = layout;
  const margin = linked.length === 0 ? 0 : Math.min(...layout.boxes.map(({ x }) => x));
  let [x, y] = [margin, linked.length === 0 ? 0 : height + above];
  const boxes = shape.boxes.map((size, index): Box => {
    if (indexes.has(index)) return layout.boxes[indexes.get(index)!]!;
    if (x > margin && x + size.width > rowWidth) [x, y] = [margin, height + between];
    const box = { x, y, ...size };
    [width, height] = [Math.max(width, x + size.width), Math.max(height, y + size.height)];
    x += size.width + between;
    return box;
  });
  return { boxes, routes: layout.routes, width, height };
}
