import type { FileChange } from "../../engine/files/plan.ts";

/** One plan that was carried out, which undo and redo take whole. */
export interface Step {
  readonly changes: readonly FileChange[];
}

/** Each step holds its files before and after, so fewer are kept of large files. History reaches further back. */
const KEPT = { least: 10, most: 100, bytes: 32 * 1024 * 1024 };

export function latestSteps(steps: readonly Step[]): Step[] {
  let bytes = 0;
  const dropped = steps.findLastIndex(({ changes }, index) => {
    for (const entry of changes.flatMap(({ before, after }) => [before, after]))
      if (entry?.kind === "file") bytes += entry.bytes.length;
    const count = steps.length - index;
    return count > KEPT.most || (count > KEPT.least && bytes > KEPT.bytes);
  });
  return steps.slice(dropped + 1);
}
