import type { Shape } from "./layout.ts";

/** The layer of each box. The two ends of a link are never in the same one, and only a loop leads back. */
export function levelsOf({ boxes, links, entry, dense }: Shape): number[] {
  const targets = boxes.map((): number[] => []);
  for (const { from, to } of links) if (from !== to) targets[from]!.push(to);
  const nearestFirst = breadthFirst(targets, entry);
  // Going by the distance from the entry makes a large flow much shorter.
  const sequence = dense && entry !== undefined ? nearestFirst : topological(targets, nearestFirst);

  const place = new Map(sequence.map((box, index) => [box, index]));
  const [above, below] = [boxes.map((): number[] => []), boxes.map((): number[] => [])];
  targets.forEach((others, box) => {
    for (const other of others) {
      const [upper, lower] = place.get(box)! < place.get(other)! ? [box, other] : [other, box];
      below[upper]!.push(lower);
      above[lower]!.push(upper);
    }
  });
  const levels = boxes.map(() => 0);
  for (const box of sequence) levels[box] = Math.max(0, ...above[box]!.map((other) => levels[other]! + 1));
  // A box with more links below it than above shortens them by moving down.
  for (const box of sequence.toReversed()) {
    if (below[box]!.length > above[box]!.length)
      levels[box] = Math.min(...below[box]!.map((other) => levels[other]!)) - 1;
  }
  return levels;
}

function breadthFirst(targets: readonly number[][], entry: number | undefined): number[] {
  const reached = new Set(entry === undefined ? [] : [entry]);
  for (const box of reached) for (const other of targets[box]!) reached.add(other);
  return [...new Set([...reached, ...targets.keys()])];
}

/** Where only cycles are left, the first of `preferred` goes next, as if nothing else led to it. */
function topological(targets: readonly number[][], preferred: readonly number[]): number[] {
  const waiting = targets.map(() => 0);
  for (const box of targets.flat()) waiting[box]!++;
  const sequence = preferred.filter((box) => waiting[box] === 0);
  for (let next = 0, unplaced = 0; next < targets.length; next++) {
    if (next === sequence.length) {
      while (waiting[preferred[unplaced]!]! <= 0) unplaced++;
      waiting[preferred[unplaced]!] = 0;
      sequence.push(preferred[unplaced]!);
    }
    for (const other of targets[sequence[next]!]!) if (--waiting[other]! === 0) sequence.push(other);
  }
  return sequence;
}
