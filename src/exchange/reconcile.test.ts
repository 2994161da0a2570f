import fc from "fast-check";
import { expect, test } from "vitest";
import { FOLDER, reconcile } from "./reconcile.ts";

/** `a=1 d/ d/b=2` */
function prints(notation: string) {
  const entries = notation.split(" ").filter(Boolean);
  return new Map<string, string>(
    entries.map((entry) => (entry.endsWith("/") ? [entry.slice(0, -1), FOLDER] : entry.split("="))),
  );
}

function outcome(base, ours, theirs, choices = {}) {
  const sides = { ours: prints(ours), theirs: prints(theirs) };
  const { merged, conflicts } = reconcile(prints(base), sides, new Map(Object.entries(choices)));
  return { files: new Map([...merged].filter(([, print]) => print !== undefined)), conflicts };
}

test.each([
  ["each side's own changes are taken", "a=1 b=1 c=1", "a=2 b=1 n=1", "a=1 b=2 c=1", "a=2 b=2 n=1", []],
  ["the same change on both sides is no conflict", "a=1", "a=2", "a=2", "a=2", []],
  ["different changes conflict, and hold up nothing else", "a=1 b=1", "a=2 b=2", "a=3 b=1", "b=2", ["a"]],
  ["a deletion does not beat an edit", "d/ d/a=1", "", "d/ d/a=2", "d/", ["d/a"]],
  ["a removed folder stays for a new file in it", "d/ d/a=1", "d/ d/a=1 d/b=1", "", "d/ d/b=1", []],
  ["a file does not replace a folder that was worked in", "d/", "d/ d/b=1", "d=1", "", ["d"]],
])("%s", (_, base, ours, theirs, files, conflicts) => {
  expect(outcome(base, ours, theirs)).toEqual({ files: prints(files), conflicts });
});

test("a choice settles a path and all below it", () => {
  expect(outcome("d/", "d/ d/b=1", "d=1", { d: "ours" })).toEqual({ files: prints("d/ d/b=1"), conflicts: [] });
  expect(outcome("d/", "d/ d/b=1", "d=1", { d: "theirs" })).toEqual({ files: prints("d=1"), conflicts: [] });
});

test("a file that either side wrote is kept, or else lies within a conflict", () => {
  const tree = fc.constantFrom(
    "",
    "d=1",
    "d=2",
    "d/",
    "d/ d/a=1",
    "d/ d/a=2",
    "d/ d/a/",
    "d/ d/a/ d/a/x=1",
    "d/ d/b=1",
  );
  fc.assert(
    fc.property(tree, tree, tree, (base, ours, theirs) => {
      const { files, conflicts } = outcome(base, ours, theirs);
      for (const [path, print] of [...prints(ours), ...prints(theirs)]) {
        if (print === FOLDER || print === prints(base).get(path)) continue;
        expect(files.get(path) === print || conflicts.some((each) => `${path}/`.startsWith(`${each}/`))).toBe(true);
      }
    }),
  );
});
