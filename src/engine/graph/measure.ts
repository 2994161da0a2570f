import type { GraphNode } from "./graph.ts";
import type { Size } from "./layout.ts";

// The worker has no fonts, so text is measured by its columns and an average width.

export const MAX_COLUMNS = { node: 26, detail: 30, edge: 28, denseEdge: 16 };
/** Widths come in steps, so that typing a name seldom moves anything. */
const WIDTH_STEP = 12;

/** CJK and emoji are about twice as wide as Latin letters. */
function columnsOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);
}

export function shorten(text: string, columns: number): string {
  if (columnsOf(text) <= columns) return text;
  let kept = text.slice(0, columns - 1);
  while (columnsOf(kept) >= columns || /[\ud800-\udbff]$/.test(kept)) kept = kept.slice(0, -1);
  return `${kept}…`;
}

/** Keeps the end, which is what tells one condition or dep from its neighbours. */
export function shortenLabel(label: string, dense: boolean): string {
  const columns = dense ? MAX_COLUMNS.denseEdge : MAX_COLUMNS.edge;
  if (columnsOf(label) <= columns) return label;
  let kept = label.slice(1 - columns);
  while (columnsOf(kept) >= columns || /^[\udc00-\udfff]/.test(kept)) kept = kept.slice(1);
  return `…${kept}`;
}

/** In a dense drawing a node is one line: its icon and its name. */
export function nodeSize({ label, detail }: GraphNode, dense: boolean): Size {
  const name = 38 + Math.min(columnsOf(label), MAX_COLUMNS.node) * (dense ? 7 : 7.3);
  const width = dense ? name : Math.max(name, 18 + Math.min(columnsOf(detail), MAX_COLUMNS.detail) * 5.8, 120);
  return { width: Math.ceil(width / WIDTH_STEP) * WIDTH_STEP, height: dense ? 26 : detail === "" ? 38 : 54 };
}

export function labelSize(label: string): Size {
  return label === ""
    ? { width: 0, height: 0 }
    : { width: Math.min(columnsOf(label), MAX_COLUMNS.edge) * 6.6 + 10, height: 18 };
}
