import { type Direction, GAP, type Layout, type Point, type Shape } from "./layout.ts";

const SWEEPS = 4;

/** Longest-path layers, ordered by barycentre sweeps. Linear but for the sorting, and so fit for any size. */
export function layeredLayout({ boxes, links }: Shape, direction: Direction): Layout {
  const [above, below] = [boxes.map((): number[] => []), boxes.map((): number[] => [])];
  for (const { from, to } of links) {
    if (from === to) continue;
    below[from]!.push(to);
    above[to]!.push(from);
  }
  const layers = layersOf(above, below);
  const across = new Float64Array(boxes.length);
  const [breadth, depth] = direction === "down" ? (["width", "height"] as const) : (["height", "width"] as const);
  const spread = (layer: readonly number[]): number => {
    const total = layer.reduce((sum, box) => sum + boxes[box]![breadth] + GAP.across, -GAP.across);
    let edge = -total / 2;
    for (const box of layer) {
      across[box] = edge + boxes[box]![breadth] / 2;
      edge += boxes[box]![breadth] + GAP.across;
    }
    return total;
  };
  const widest = layers.reduce((most, layer) => Math.max(most, spread(layer)), 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const neighbours = sweep % 2 === 0 ? above : below;
    for (const layer of sweep % 2 === 0 ? layers : layers.toReversed()) {
      for (const box of layer) {
        const others = neighbours[box]!;
        if (others.length > 0) across[box] = others.reduce((sum, other) => sum + across[other]!, 0) / others.length;
      }
      spread(layer.sort((a, b) => across[a]! - across[b]!));
    }
  }

  const gap = GAP.along + links.reduce((most, { label }) => Math.max(most, label[depth]), 0);
  const centres: Point[] = Array.from({ length: boxes.length });
  let along = 0;
  for (const layer of layers) {
    const deepest = layer.reduce((most, box) => Math.max(most, boxes[box]![depth]), 0);
    for (const box of layer) {
      const [a, b] = [across[box]! + widest / 2, along + deepest / 2];
      centres[box] = direction === "down" ? { x: a, y: b } : { x: b, y: a };
    }
    along += deepest + gap;
  }
  const routes = links.map(({ from, to }) => ({
    via: [],
    label: { x: (centres[from]!.x + centres[to]!.x) / 2, y: (centres[from]!.y + centres[to]!.y) / 2 },
  }));
  const length = Math.max(along - gap, 0);
  return {
    centres,
    routes,
    width: direction === "down" ? widest : length,
    height: direction === "down" ? length : widest,
  };
}

/** Where only cycles are left, the earliest box goes next, as if its other incoming links were not there. */
function layersOf(above: readonly number[][], below: readonly number[][]): number[][] {
  const waiting = above.map((others) => others.length);
  const level = above.map(() => 0);
  const queue = [...above.keys()].filter((box) => waiting[box] === 0);
  const layers: number[][] = [];
  for (let next = 0, unplaced = 0; next < above.length; next++) {
    if (next === queue.length) {
      while (waiting[unplaced]! <= 0) unplaced++;
      waiting[unplaced] = 0;
      queue.push(unplaced);
    }
    const box = queue[next]!;
    (layers[level[box]!] ??= []).push(box);
    for (const other of below[box]!) {
      if (waiting[other]! <= 0) continue;
      level[other] = Math.max(level[other]!, level[box]! + 1);
      if (--waiting[other]! === 0) queue.push(other);
    }
  }
  return layers;
}
