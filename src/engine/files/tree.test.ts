import fc from "fast-check";
import { expect, test } from "vitest";
import { editedFile, EMPTY_FOLDER, type Entry, linesOf, textFile, textOf } from "./entry.ts";
import { joinPath, relativePath } from "./path.ts";
import { applyChanges, diffTrees, invertChanges } from "./plan.ts";
import { reporterFor } from "./report.ts";
import { FileTree } from "./tree.ts";

const link = (target: string): Entry => ({ kind: "link", target });
const listing = (tree: FileTree) => tree.walk().map(([path, entry]) => [path, entry.kind === "folder" || entry]);

test("a change leaves the old tree alone and shares what it does not touch", () => {
  const before = FileTree.ofTexts({ "a/x": "\uFEFF1", "b/__proto__": "2" });
  const after = before.withText("a/x", "3");
  expect([before.text("a/x"), after.text("a/x"), after.text("b/__proto__")]).toEqual(["1", "3", "2"]);
  expect(after.entry("b")).toBe(before.entry("b"));
  expect([...after.file("a/x")!.bytes]).toEqual([0xef, 0xbb, 0xbf, 0x33]);
});

test("follows links as the operating system does", () => {
  const tree = FileTree.ofTexts({ "a/b/c": "1", "a/d": "2" }).withAll([
    ["short", link("a/b")],
    ["loop", link("loop")],
    ["out", link("../a")],
  ]);
  expect(["short/c", "short/../d", "loop", "out/d"].map((path) => tree.text(path))).toEqual([
    "1",
    "2",
    undefined,
    undefined,
  ]);
  expect(tree.entry("short/c")).toBeUndefined();
});

test("changes lead from one tree to another, and their inverse leads back", () => {
  const path = fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const entry = fc.constantFrom(null, EMPTY_FOLDER, link("a"), textFile("1"), textFile("2"), {
    ...textFile("1"),
    executable: true,
  });
  const entries = fc.array(fc.tuple(path, entry));
  fc.assert(
    fc.property(entries, entries, (first, second) => {
      const before = FileTree.empty.withAll(first);
      const after = before.withAll(second);
      const changes = diffTrees(before, after);
      expect(listing(applyChanges(before, changes))).toEqual(listing(after));
      expect(listing(applyChanges(after, invertChanges(changes)))).toEqual(listing(before));
    }),
  );
});

test("joins and relates paths", () => {
  expect([joinPath("a/b", "../c/./d"), joinPath("a", "../.."), relativePath("a/b", "a/c/d")]).toEqual([
    "a/c/d",
    "..",
    "../c/d",
  ]);
});

test("reports columns in code points, and ends ACL's lines at LF alone", () => {
  const reporter = reporterFor(FileTree.ofTexts({ "a.yaml": "a\r🚀b", "a.acl": "a\r🚀b" }));
  expect(reporter.place({ file: "a.yaml", start: 4, end: 5 })).toMatchObject({ line: 2, column: 2 });
  expect(reporter.place({ file: "a.acl", start: 4, end: 5 })).toMatchObject({ line: 1, column: 4 });
});

test("a folder that is read on demand is changed and compared without being listed", () => {
  const home = FileTree.ofTexts({ "a.txt": "a" }).entry("");
  const children = {
    get: (name) => (name === "home" ? home : undefined),
    [Symbol.iterator]() {
      throw new Error("This folder cannot be listed.");
    },
  };
  const before = new FileTree({ kind: "folder", children });
  const after = before.withText("home/b.txt", "b").with("home/a.txt", null).withText("c.txt", "c");
  expect(diffTrees(before, after).map(({ path }) => path)).toEqual(["c.txt", "home/a.txt", "home/b.txt"]);
  expect(diffTrees(after, after.with("c.txt", null))).toMatchObject([{ path: "c.txt", after: null }]);
});

test("an edited file has the text and the lines that its bytes give", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\r", "\n", "\uFEFF", "\ud83d", "\ude80"), maxLength: 12 });
  const positions = (file) => Array.from({ length: textOf(file).length + 1 }, (_, at) => linesOf(file).positionAt(at));
  fc.assert(
    fc.property(text, text, fc.nat(), fc.nat(3), (before, inserted, place, removed) => {
      const file = textFile(before);
      const end = place % (textOf(file).length + 1);
      const edited = editedFile(file, [{ start: Math.max(end - removed, 0), end, text: inserted }]);
      const reread = { ...edited };
      expect([textOf(edited), positions(edited)]).toEqual([textOf(reread), positions(reread)]);
    }),
    { numRuns: 2000 },
  );
});
