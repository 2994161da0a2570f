import { groupBy } from "../collections/group.ts";

/** What takes room in a row: a box, a label, or a lane through which links pass. */
export interface Cell {
  readonly row: number;
  /** Its size across the rows' direction, with the space that it keeps around it. */
  readonly breadth: number;
  readonly above: Cell[];
  readonly below: Cell[];
  /** Its place in the row while that is ordered, and then its centre. */
  position: number;
}

const ORDERING_SWEEPS = 24;
/** Sweeps soon settle, and not always on a good order. So after this many they start from another. */
const SWEEPS_PER_START = 4;
/** With more cells than this, further starts cost frames and untangle nothing that the eye could follow. */
const CROWD = 2000;
const TIE_BREAK = 1e-6;
const PLACING_SWEEPS = 10;

const mean = (cells: readonly Cell[], otherwise: number): number =>
  cells.length === 0 ? otherwise : cells.reduce((sum, { position }) => sum + position, 0) / cells.length;

/** Visits the rows downward and upward in turn, each with the neighbours that were visited before it. */
function sweep(rows: readonly Cell[][], turn: number, visit: (row: Cell[], side: "above" | "below") => void): void {
  for (const row of turn % 2 === 0 ? rows : rows.toReversed()) visit(row, turn % 2 === 0 ? "above" : "below");
}

/** Sorts each row by the barycentres of its cells' neighbours, and keeps the order with the fewest crossings. */
export function orderRows(rows: Cell[][]): Cell[][] {
  const number = (row: Cell[]): void => row.forEach((cell, index) => (cell.position = index));
  rows.forEach(number);
  const written = new Map(rows.flat().map((cell, index) => [cell, index]));
  let best = { rows, crossings: Infinity };
  const sweeps = rows.flat().length > CROWD ? SWEEPS_PER_START : ORDERING_SWEEPS;
  for (let turn = 0; turn < sweeps && best.crossings > 0; turn++) {
    if (turn > 0 && turn % SWEEPS_PER_START === 0) for (const row of rows) number(rotated(row));
    sweep(rows, turn, (row, side) => {
      // Cells with no neighbour on that side keep their places, and the others are sorted around them.
      const linked = row.filter((cell) => cell[side].length > 0);
      // Of two cells with one barycentre, the one with more links goes first in some sweeps and last in the others.
      const nudge = turn % SWEEPS_PER_START < 2 ? -TIE_BREAK : TIE_BREAK;
      const wanted = new Map(linked.map((cell) => [cell, mean(cell[side], 0) + nudge * cell[side].length]));
      const sorted = [...wanted.keys()].sort((a, b) => wanted.get(b)! - wanted.get(a)! || b.position - a.position);
      row.forEach((cell, index) => wanted.has(cell) && (row[index] = sorted.pop()!));
      number(row);
    });
    const crossings = rows.reduce((sum, row, index) => sum + crossingsBelow(row, rows[index + 1]), 0);
    if (crossings < best.crossings) best = { rows: rows.map((row) => [...row]), crossings };
  }
  return best.rows.map((row) => withTwinsInOrder(row, written));
}

/** Cells with the same neighbours can change places at no cost, so they stand as they were written. */
function withTwinsInOrder(row: readonly Cell[], written: ReadonlyMap<Cell, number>): Cell[] {
  const keyOf = ({ above, below }: Cell): string =>
    [...above, ...below]
      .map((cell) => written.get(cell)!)
      .sort((a, b) => a - b)
      .join();
  const lastFirst = row.toSorted((a, b) => written.get(b)! - written.get(a)!);
  const twins = groupBy(lastFirst, keyOf);
  return row.map((cell) => twins.get(keyOf(cell))!.pop()!);
}

function rotated(row: Cell[]): Cell[] {
  row.push(row.shift()!);
  return row;
}

/** A link crosses the earlier ones that end further along. A Fenwick tree counts those that do not. */
function crossingsBelow(row: readonly Cell[], next: readonly Cell[] = []): number {
  const ends = new Int32Array(next.length + 1);
  let [earlier, crossings] = [0, 0];
  for (const { below } of row) {
    crossings += earlier * below.length;
    for (const { position } of below) for (let at = position + 1; at > 0; at -= at & -at) crossings -= ends[at]!;
    for (const { position } of below) for (let at = position + 1; at < ends.length; at += at & -at) ends[at]!++;
    earlier += below.length;
  }
  return crossings;
}

/** Puts each cell as near to its neighbours as the order allows, within the breadth of the fullest row. Gives that breadth. */
export function placeRows(rows: readonly Cell[][]): number {
  const room = Math.max(0, ...rows.map((row) => row.reduce((sum, { breadth }) => sum + breadth, 0)));
  for (const row of rows) settle(row, () => room / 2, room);
  for (let turn = 0; turn < PLACING_SWEEPS; turn++)
    sweep(rows, turn, (row, side) => settle(row, (cell) => mean(cell[side], cell.position), room));
  return room;
}

/** Cells that would overlap are pooled, and a pool stands where its cells want it on average. */
function settle(row: readonly Cell[], wanted: (cell: Cell) => number, room: number): void {
  const pools: { size: number; shifts: number }[] = [];
  const shiftOf = ({ size, shifts }: (typeof pools)[number]): number => shifts / size;
  let packed = 0;
  for (const cell of row) {
    let pool = { size: 1, shifts: wanted(cell) - packed - cell.breadth / 2 };
    while (pools.length > 0 && shiftOf(pools.at(-1)!) > shiftOf(pool)) {
      const earlier = pools.pop()!;
      pool = { size: earlier.size + pool.size, shifts: earlier.shifts + pool.shifts };
    }
    pools.push(pool);
    packed += cell.breadth;
  }
  let [placed, edge] = [0, 0];
  for (const pool of pools) {
    const shift = Math.min(Math.max(shiftOf(pool), 0), room - packed);
    for (const cell of row.slice(placed, (placed += pool.size))) {
      cell.position = shift + edge + cell.breadth / 2;
      edge += cell.breadth;
    }
  }
}
