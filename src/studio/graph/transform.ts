import type { Box, Point, Size } from "../../engine/graph/layout.ts";

export const SCALES = { least: 0.08, most: 2.5 };
const MAX_FITTED_SCALE = 1.1;
const PADDING = 18;
/** Keeps the drawing clear of the controls along the lower edge. */
const FOOT = 26;

/** Where the drawing's corner is in the pane, and its scale. */
export interface Transform extends Point {
  readonly k: number;
}

export function centredOn({ x, y }: Point, pane: Size, scale: number): Transform {
  const k = Math.min(Math.max(scale, SCALES.least), SCALES.most);
  return { x: pane.width / 2 - x * k, y: pane.height / 2 - y * k, k };
}

export function fitted({ width, height }: Size, pane: Size): Transform {
  const room = { width: pane.width, height: pane.height - FOOT };
  const scale = Math.min((room.width - 2 * PADDING) / width, (room.height - 2 * PADDING) / height, MAX_FITTED_SCALE);
  return centredOn({ x: width / 2, y: height / 2 }, room, scale);
}

export function scaled({ x, y, k }: Transform, pane: Size, factor: number): Transform {
  return centredOn({ x: (pane.width / 2 - x) / k, y: (pane.height / 2 - y) / k }, pane, k * factor);
}

export function isInSight(box: Box, { x, y, k }: Transform, pane: Size): boolean {
  const [left, top] = [x + box.x * k, y + box.y * k];
  return left >= 0 && top >= 0 && left + box.width * k <= pane.width && top + box.height * k <= pane.height;
}
