/** Up to this many, every combination is tried. */
export const MAX_COMBINATIONS = 4096;

/** Rows of one index for each size: all of them, or past the limit enough for every two indexes to meet. */
export function combinations(sizes: readonly number[]): { rows: number[][]; pairwise: boolean } {
  if (sizes.length > 1 && sizes.reduce((product, size) => product * size, 1) > MAX_COMBINATIONS)
    return { rows: coverPairs(sizes), pairwise: true };
  const rows = sizes.reduce<number[][]>(
    (starts, size) => starts.flatMap((row) => upTo(size).map((index) => [...row, index])),
    [[]],
  );
  return { rows, pairwise: false };
}

function upTo(size: number): number[] {
  return Array.from({ length: size }, (_, index) => index);
}

/** Greedy: each row starts from a pair that has not met, and gives each other column the value that meets the most. */
function coverPairs(sizes: readonly number[]): number[][] {
  const cells = sizes.flatMap((size, column) => upTo(size).map((value) => ({ column, value })));
  const firstCell = sizes.map((_, column) => cells.findIndex((cell) => cell.column === column));
  const met = new Uint8Array(cells.length ** 2);
  const rows: number[][] = [];
  for (const [a, one] of cells.entries()) {
    for (const [b, other] of cells.entries()) {
      if (one.column >= other.column || met[a * cells.length + b]) continue;
      const chosen = [a, b];
      for (const [column, size] of sizes.entries()) {
        if (column === one.column || column === other.column) continue;
        const candidates = upTo(size).map((value) => firstCell[column]! + value);
        const gains = candidates.map((cell) => chosen.filter((each) => !met[cell * cells.length + each]).length);
        chosen.push(candidates[gains.indexOf(gains.reduce((most, gain) => Math.max(most, gain)))]!);
      }
      for (const first of chosen) for (const second of chosen) met[first * cells.length + second] = 1;
      rows.push(chosen.sort((x, y) => x - y).map((cell) => cells[cell]!.value));
    }
  }
  return rows;
}
