import { expect, test } from "vitest";
import { fitted, isInSight, scaled } from "./transform.ts";

const PANE = { width: 436, height: 426 };

test("a drawing is fitted above the controls, and a small one is hardly enlarged", () => {
  expect(fitted({ width: 800, height: 100 }, PANE)).toEqual({ x: 18, y: 175, k: 0.5 });
  expect(fitted({ width: 10, height: 10 }, PANE).k).toBe(1.1);
});

test("zooming keeps the middle of the pane still, up to the largest scale", () => {
  const middleAtCorner = { x: 218, y: 213, k: 1 };
  expect(scaled(middleAtCorner, PANE, 10)).toEqual({ ...middleAtCorner, k: 2.5 });
  expect(scaled({ x: 0, y: 0, k: 1 }, PANE, 2)).toEqual({ x: -218, y: -213, k: 2 });
});

test("a box is in sight only if all of it is", () => {
  const box = { x: 100, y: 100, width: 100, height: 20 };
  expect([-201, -200, 36, 37].map((x) => isInSight(box, { x, y: 0, k: 2 }, PANE))).toEqual([false, true, true, false]);
});
