import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "./data.ts";
import { GO_YAML } from "./dialects/go-yaml.ts";
import { PYYAML } from "./dialects/pyyaml.ts";
import { editYaml } from "./edit.ts";
import { parseYaml } from "./read.ts";
import { writeYaml } from "./write.ts";

const edited = (text, ...changes) => editYaml(parseYaml("a.yaml", text, PYYAML), changes).text;
const set = (path, value) => ({ op: "set", path: path.split("."), value });
const insert = (path, value, index) => ({ op: "insert", path: path.split("."), value, index });
const remove = (...path) => ({ op: "remove", path });

test.each([
  ["keeps quotes and the comment", "a: 'x' # c\n", set("a", "y"), "a: 'y' # c\n"],
  ["quotes what the dialect would misread", "a: x\n", set("a", "no"), 'a: "no"\n'],
  ["fills a value that is left out", "a:\nb: 1\n", set("a", "x"), "a: x\nb: 1\n"],
  ["drops a tag that would retype the value", "a: !!str 5\n", set("a", 6n), "a: 6\n"],
  ["makes the maps on the way", "a:\r\n    b: 1\r\n", set("c.d", 1n), "a:\r\n    b: 1\r\nc:\r\n    d: 1\r\n"],
  ["stays in flow style", "a: {b: 1}\n", set("a.c", "x,y"), 'a: {b: 1, c: "x,y"}\n'],
  ["stays JSON", '{\n  "a": 1\n}\n', set("b", ["x"]), '{\n  "a": 1,\n  "b": [\n    "x"\n  ]\n}\n'],
  ["keeps a block scalar", "a: |\n    x\nb: 1\n", set("a", "p\nq\n"), "a: |\n    p\n    q\nb: 1\n"],
  ["keeps the comment of a block scalar", "a: | # c\n  x\nb: 1\n", set("a", "y"), "a: |- # c\n  y\nb: 1\n"],
  ["starts an empty file after its comment", "# c", set("a", 1n), "# c\na: 1\n"],
  ["starts an empty document after its marker", "---\n# c\n...\n", set("a", 1n), "---\n# c\na: 1\n...\n"],
  ["adds no line break to a last block scalar", "a: |\n  x", set("b", 1n), "a: x\nb: 1"],
  ["takes no line break from a block scalar", "a: |\n  x\nb: 1", remove("b"), "a: |\n  x\n"],
  ["puts no comment into a block scalar", "a: |\n  x\nb:\n  - 1\n  # c\nd: 1\n", remove("b"), "a: |\n  x\nd: 1\n"],
  ["replaces an anchored block", "a: &x # c\n  n: 1\n", set("a", "y"), "a: y # c\n"],
  ["gives a lone pair its braces", "[a: 1]", { op: "set", path: [0, "b"], value: 2n }, "[{a: 1, b: 2}]"],
  ["opens an empty list", "s:\n- a\np: [] # c\n", insert("p", "x"), "s:\n- a\np: # c\n- x\n"],
  ["inserts before the first item", "s:\n  - a # c\n", insert("s", "x", 0), "s:\n  - x\n  - a # c\n"],
  ["empties a list", "p: # c\n- x\nq: 1", remove("p", 0), "p: [] # c\nq: 1"],
  ["removes the pair that shares a dash", "s:\n- a: 1\n  b: 2\n", remove("s", 0, "a"), "s:\n- b: 2\n"],
  ["keeps the comment below a dash", "- a: 1\n  # c\n  b: 2\n", remove(0, "a"), "-\n  # c\n  b: 2\n"],
  ["removes every duplicate", "a: 1\nb: 2\na: 3\n", remove("a"), "b: 2\n"],
  ["leaves an anchor's aliases as they were", "a: &x {n: 1}\nb: *x\n", set("a.n", 2n), "a: &x {n: 2}\nb: {n: 1}\n"],
  ["leaves an alias's anchor as it was", "a: &x {n: 1}\nb: *x\n", set("b.n", 2n), "a: &x {n: 1}\nb: {n: 2}\n"],
  ["overrides a merged key", "a: &x {n: 1}\nb:\n  <<: *x\n", set("b.n", 2n), "a: &x {n: 1}\nb:\n  <<: *x\n  n: 2\n"],
  ["removes a merged key", "a: &x {n: 1, m: 2}\nb:\n  <<: *x\n", remove("b", "n"), "a: &x {n: 1, m: 2}\nb:\n  m: 2\n"],
])("an edit %s", (_, before, change, after) => expect(edited(before, change)).toBe(after));

test("a deployment that is emptied stays YAML", () => {
  expect(editYaml(parseYaml("a.yaml", "a: 1 # c\n", GO_YAML), [remove("a")]).text).toBe("---\n{} # c\n");
});

test("a run of new keys lands in order, and a key set twice lands once", () => {
  expect(edited("a: 1\n", set("b", 2n), set("c", 3n), set("b", 4n), set("d.e", 5n))).toBe(
    "a: 1\nb: 4\nc: 3\nd:\n  e: 5\n",
  );
});

test.each([
  ["a: |\n  x", "x"],
  ["a: >\n  x\n  y", "x y"],
  ["a: |\n  x\n  ", "x\n"],
  ["a: |\n  x\n   ", "x\n "],
])("PyYAML adds no line break to the block scalar that ends %j", (text, a) => {
  expect(toJson(parseYaml("a.yaml", text, PYYAML).root)).toEqual({ a });
});

test("a run of changes sees the ones before it", () => {
  expect(edited("a: 1\nb: 2\n", set("a", 3n), set("b", 4n), set("a", 1n), set("c", 5n), set("c", 6n))).toBe(
    "a: 1\nb: 4\nc: 6\n",
  );
});

test("whatever is written reads back the same", () => {
  const words = fc.constantFrom(
    "no",
    "y",
    "010",
    "1e3",
    "22:22",
    "2026-03-01",
    "=",
    "<<",
    "~",
    "",
    "- a",
    "a: b",
    "a #b",
    "${x}",
    "?",
  );
  const text = fc.oneof(words, fc.string({ unit: "grapheme" }), fc.string());
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.boolean(),
      fc.constant(null),
      fc.array(tie("value")),
      fc.dictionary(text, tie("value"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, fc.constantFrom(PYYAML, GO_YAML), (data, dialect) => {
      expect(toJson(parseYaml("a.yaml", writeYaml({ data }, dialect), dialect).root)).toEqual({ data });
    }),
  );
});

test("a comment that touched a quote does not become part of a value", () => {
  expect(edited('a: "x"#c\n', set("a", 1n))).toBe("a: 1 #c\n");
  expect(edited('a: [p, "q"#c\n  ]\n', remove("a", 1))).toBe("a: [p #c\n  ]\n");
  expect(edited('a: ["q"#c\n  ]\n', insert("a", "r"))).toBe('a: ["q", r #c\n  ]\n');
});

test("several insertions at once give the same text as one after the other", () => {
  const texts = ["a: []\n", "a: [p, q]\n", "a: [\n  p,\n  q # c\n  ]\n", "a:\n- p # c\n# d\n- q", "a:\n  - p\nb: 1\n"];
  fc.assert(
    fc.property(fc.constantFrom(...texts), fc.array(fc.nat(3), { maxLength: 5 }), (text, indexes) => {
      const changes = indexes.map((index, number) => insert("a", `item${number}`, index));
      expect(edited(text, ...changes)).toBe(changes.reduce((soFar, change) => edited(soFar, change), text));
    }),
  );
});
