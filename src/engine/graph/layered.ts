import type { Box, Direction, Layout, Link, Point, Route, Shape } from "./layout.ts";
import { levelsOf } from "./levels.ts";
import { type Cell, orderRows, placeRows } from "./rows.ts";

/** Between the boxes of a row, around a lane, and from one row to the next. */
const ROOMY = { box: 16, lane: 14, row: 30 };
const DENSE = { box: 10, lane: 5, row: 46 };

/** Boxes in layers. A link that passes a layer gets a lane in it, so that it runs behind no box. */
export function layeredLayout(shape: Shape, direction: Direction): Layout {
  const { boxes, links, dense } = shape;
  const gap = dense ? DENSE : ROOMY;
  const [breadth, depth] = direction === "down" ? (["width", "height"] as const) : (["height", "width"] as const);
  const rows: Cell[][] = [];
  const depths: number[] = [];
  const addCell = (row: number, cellBreadth: number, cellDepth = 0): Cell => {
    const cell = { row, breadth: cellBreadth, above: [], below: [], position: 0 };
    (rows[row] ??= []).push(cell);
    depths[row] = Math.max(depths[row] ?? 0, cellDepth);
    return cell;
  };
  // Labels have rows of their own, between those of the boxes.
  const cells = levelsOf(shape).map((level, box) =>
    addCell(dense ? level : 2 * level, boxes[box]![breadth] + gap.box, boxes[box]![depth]),
  );

  const bundles = new Map<string, Cell>();
  const lanesOf = ({ from, to, label }: Link): Cell[] => {
    const [start, end] = [cells[from]!, cells[to]!];
    const step = Math.sign(end.row - start.row);
    const lanes: Cell[] = [];
    for (let row = start.row + step; row !== end.row; row += step) {
      const size = !dense && row + step === end.row ? label : { width: 0, height: 0 };
      const lane = bundles.get(`${to} ${row}`) ?? addCell(row, size[breadth] + gap.lane, size[depth]);
      if (dense) bundles.set(`${to} ${row}`, lane);
      lanes.push(lane);
    }
    if (step !== 0) join(step > 0 ? [start, ...lanes, end] : [end, ...lanes.toReversed(), start]);
    return lanes;
  };
  const lanes = links.map(lanesOf);
  const across = placeRows(orderRows(rows.filter(Boolean)));

  const starts: number[] = [];
  let length = 0;
  depths.forEach((rowDepth, row) => {
    starts[row] = length;
    length += rowDepth + gap.row;
  });
  const point = (along: number, position: number): Point =>
    direction === "down" ? { x: position, y: along } : { x: along, y: position };
  const boxOf = ({ row, position }: Cell, box: number): Box => ({
    ...point(starts[row]!, position - boxes[box]![breadth] / 2),
    ...boxes[box]!,
    [depth]: depths[row]!,
  });
  const routeOf = (passed: readonly Cell[], link: number): Route => {
    const leadsBack = cells[links[link]!.to]!.row < cells[links[link]!.from]!.row;
    const through = ({ row, position }: Cell, share: number): Point =>
      point(starts[row]! + share * depths[row]!, position);
    return {
      via: passed.flatMap((lane) => (leadsBack ? [1, 0] : [0, 1]).map((share) => through(lane, share))),
      label: dense || passed.length === 0 ? undefined : through(passed.at(-1)!, 0.5),
    };
  };
  const { x: width, y: height } = point(Math.max(length - gap.row, 0), across);
  return { boxes: cells.map(boxOf), routes: lanes.map(routeOf), width, height };
}

function join(downward: readonly Cell[]): void {
  for (let index = 1; index < downward.length; index++) {
    const [upper, lower] = [downward[index - 1]!, downward[index]!];
    if (upper.below.includes(lower)) continue;
    upper.below.push(lower);
    lower.above.push(upper);
  }
}
