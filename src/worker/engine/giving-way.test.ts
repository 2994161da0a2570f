import { afterEach, expect, test, vi } from "vitest";
import { givingWay } from "./giving-way.ts";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["a long job lets a waiting task in", 20, ["a", "b", "other", "c"]],
  ["a short one runs through", 1, ["a", "b", "c"]],
])("%s", async (_, stepMs, expected) => {
  let clock = 0;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const order: string[] = [];
  setTimeout(() => order.push("other"));
  const steps = ["a", "b", "c"].map((name) => () => {
    clock += stepMs;
    order.push(name);
    return name;
  });
  expect(await givingWay(steps)).toEqual(["a", "b", "c"]);
  expect(order).toEqual(expected);
});
