import { expect, test } from "vitest";
import { latestSteps } from "./steps.ts";

test.each([
  [100, 100],
  [1024 * 1024, 16],
  [8 * 1024 * 1024, 10],
])("of changes to a file of %i bytes, the latest %i can be undone", (size, kept) => {
  const file = { kind: "file", bytes: new Uint8Array(size), executable: false };
  const steps = Array.from({ length: 120 }, (_, path) => ({ changes: [{ path, before: file, after: file }] }));
  const paths = (some) => some.map(({ changes }) => changes[0].path);
  expect(paths(latestSteps(steps))).toEqual(paths(steps.slice(-kept)));
});
