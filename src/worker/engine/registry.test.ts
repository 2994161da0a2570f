import { expect, test } from "vitest";
import { PLANS, QUERIES } from "./registry.ts";

const MODULES = import.meta.glob<object>(["./{queries,plans}/*.ts", "!**/*.test.ts"], { eager: true });

// Spreading would let the later of two handlers of one name win in silence.
test.each([
  ["Queries", QUERIES],
  ["Plans", PLANS],
])("all %s are registered, each under a name of its own", (suffix, registered) => {
  const names = Object.values(MODULES)
    .flatMap((module) => Object.entries(module))
    .flatMap(([name, handlers]) => (name.endsWith(suffix) ? Object.keys(handlers) : []));
  expect(names.toSorted()).toEqual(Object.keys(registered).toSorted());
});
