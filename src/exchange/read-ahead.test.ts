import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readAhead } from "./read-ahead.ts";

test("reads overlap, stay in order, and stop soon after the reader does", async () => {
  const items = Array.from({ length: 1000 }, (_, index) => index);
  const started = [];
  const read = (item) => (started.push(item), sleep(item % 3, -item));
  const taken = [];
  for await (const pair of readAhead(items, read)) if (taken.push(pair) === 100) break;
  expect(taken).toEqual(items.slice(0, 100).map((item) => [item, -item]));
  expect(started).toEqual(items.slice(0, 128));
});
