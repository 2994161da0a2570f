import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textFile } from "../files/entry.ts";
import { LineIndex } from "../text/lines.ts";
import { toJson } from "./data.ts";
import { CORE_YAML } from "./dialects/core.ts";
import { GO_YAML } from "./dialects/go-yaml.ts";
import { PYYAML } from "./dialects/pyyaml.ts";
import { nodeAt, Timestamp, valueOf, visitNodes } from "./node.ts";
import { parseYaml, readYaml } from "./read.ts";

const DIALECTS = [CORE_YAML, GO_YAML, PYYAML];
const read = (text: string, dialect = CORE_YAML, json?: boolean) => parseYaml("a.yaml", text, dialect, json);

function dataOf(...args: Parameters<typeof read>) {
  const { root, diagnostics } = read(...args);
  expect(diagnostics).toEqual([]);
  return toJson(root!);
}

function faultsOf(text: string, dialect = CORE_YAML, json?: boolean) {
  const { root, diagnostics } = read(text, dialect, json);
  expect(root).toBeUndefined();
  return diagnostics.map(
    ({ code, at }) => `${new LineIndex(text).positionAt((at as { start: number }).start).line} ${code}`,
  );
}

test.each([
  ["", null, null, null],
  ["~", null, null, null],
  ["TRUE", true, true, true],
  ["tRUE", "tRUE", "tRUE", "tRUE"],
  ["yes", "yes", true, true],
  ["Off", "Off", false, false],
  ["y", "y", true, "y"],
  ["12", 12, 12, 12n],
  ["012", 12, 10, 10n],
  ["0o17", 15, 15, "0o17"],
  ["0x1F", 31, 31, 31n],
  ["1_000", "1_000", 1000, 1000n],
  ["1.", 1, 1, 1],
  [".5", 0.5, 0.5, 0.5],
  ["1e3", 1000, 1000, "1e3"],
  ["12:30", "12:30", "12:30", 750n],
  ["2024-01-01", "2024-01-01", "2024-01-01", new Timestamp("2024-01-01")],
  ["'12'", "12", "12", "12"],
  ["!!str 12", "12", "12", "12"],
  ["!!int '12'", 12, 12, 12n],
])("reads %j as the core schema, go-yaml and PyYAML do", (text, ...values) => {
  expect(DIALECTS.map((dialect) => valueOf(nodeAt(read(`a: ${text}\n`, dialect).root, ["a"])))).toEqual(values);
});

test.each(["\n", "\r\n", "\r"])("locates every value where lines end in %j", (end) => {
  const text =
    `a: &x !!str 模型🚀 # c\nb: ['q', {k: "v"}, ]\nc: | # c\n  one\n  two\n\nd: *x\ne:\nf:\n- >-\n  p\n  q\n- r\n  s\n`.replaceAll(
      "\n",
      end,
    );
  const written: string[] = [];
  visitNodes(
    read(text).root!,
    ({ start, end: stop }, path) => path.length > 0 && written.push(text.slice(start, stop).replaceAll(end, "\n")),
  );
  expect(written).toEqual([
    "模型🚀",
    `['q', {k: "v"}, ]`,
    "'q'",
    '{k: "v"}',
    '"v"',
    "| # c\n  one\n  two",
    "*x",
    "",
    "- >-\n  p\n  q\n- r\n  s",
    ">-\n  p\n  q",
    "r\n  s",
  ]);
  expect(dataOf(text)).toMatchObject({ c: "one\ntwo\n", d: "模型🚀", e: null, f: ["p q", "r s"] });
});

test("a byte order mark shifts nothing, and other encodings are refused", () => {
  expect(nodeAt(readYaml("a.yaml", textFile("\uFEFFa: 1"), CORE_YAML).root, ["a"])).toMatchObject({
    start: 3,
    value: 1,
  });
  const utf16 = { ...textFile(""), bytes: Uint8Array.of(0xff, 0xfe, 0x61, 0) };
  expect(readYaml("a.yaml", utf16, CORE_YAML).diagnostics).toMatchObject([{ code: "file.encoding" }]);
});

test.each([
  ["a:\n  b: [\n    1, # ]\n    2\n  ]\nc: 3\n", { a: { b: [1, 2] }, c: 3 }],
  ["- a: {\n    b: it's\n}\n- |\n  [\n", [{ a: { b: "it's" } }, "[\n"]],
  ['a:\r\n  b: "one\r\ntwo\r\n\r\nthree"\r\n', { a: { b: "one two\nthree" } }],
  ['a:\n  b: "one\\\ntwo"\n', { a: { b: "onetwo" } }],
  ['a: [\n1]\nb: "x\n  y"\nc: d\n  "e\n', { a: [1], b: "x y", c: 'd "e' }],
])("takes later lines of brackets and quotes at any indentation, %#", (text, data) => {
  expect(dataOf(text, GO_YAML)).toEqual(data);
});

test.each([
  ["a: 1\nb: [1, 2\nc: 3\n", ["2 yaml.syntax"]],
  ['a: 1\nb: "open\nc: 3\n', ["2 yaml.syntax"]],
  ["a: b: c\nd: 1\ne: f: g\n", ["1 yaml.syntax", "3 yaml.syntax"]],
  ["a: 1\nforgot\nb: 2\n", ["2 yaml.syntax"]],
  ["a:\n\tb: 1\n", ["2 yaml.syntax"]],
  ["a: 1\n'a': 2\n", ["2 yaml.duplicate-key"]],
  ["a: 1\n---\n", ["2 yaml.second-document"]],
  ["a: &x [*x]\nb: *y\n", ["1 yaml.anchor", "2 yaml.anchor"]],
  ["a: 1\n# \u2028\n", ["2 yaml.character"]],
  ['a: "\\ud83d\\ude00"\nb: !env X\nc: !!int 1.5\n', ["1 yaml.scalar", "2 yaml.scalar", "3 yaml.scalar"]],
  ['a: "\\U00110000"\n', ["1 yaml.syntax"]],
  ["1: a\n", ["1 yaml.key"]],
])("reports %j", (text, faults) => {
  expect(faultsOf(text)).toEqual(faults);
});

test("names what pasting left behind", () => {
  expect(read("```yaml\na: 1\n```\n").diagnostics[0]!.message).toContain("Markdown fence");
  expect(read("a: 1\nb:\u00a02\nc: 3\n").diagnostics[0]!.message).toContain("no-break");
});

test("keeps what it can of a broken text for the editor", () => {
  expect(toJson(read("a: 1\nb: c: d\ne: 2\n").partial!)).toEqual({ a: 1, e: 2 });
});

test("applies each dialect's merge key", () => {
  const text = "a: &x { p: 1, q: 2 }\nb: { <<: *x, q: 3 }\n";
  expect(dataOf(text, PYYAML)).toMatchObject({ b: { p: 1, q: 3 } });
  expect(dataOf(text)).toMatchObject({ b: { "<<": { p: 1 }, q: 3 } });
  expect(faultsOf(text, GO_YAML)).toEqual(["2 yaml.duplicate-key"]);
});

describe("limits", () => {
  const nested = (depth: number) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;

  test("allow 256 levels, aliases included", () => {
    expect(read(nested(256)).diagnostics).toEqual([]);
    for (const text of [nested(257), nested(100_000), `- &a ${nested(255)}\n- [*a]`])
      expect(faultsOf(text).join()).toMatch(/^\d yaml.too-deep$/);
  });

  test("stop aliases that multiply", () => {
    const levels = Array.from({ length: 30 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]\n`);
    expect(faultsOf(`- &a0 x\n${levels.join("")}`).join()).toMatch(/^\d+ yaml.too-many-aliases$/);
  });

  test("are not met by long lines in a broken text", () => {
    const long = "word ".repeat(1_000_000);
    expect(faultsOf(`a: ${long}\nb: [${long}, "${long}"\nc: 1\n`)).toEqual(["2 yaml.syntax"]);
  });
});

describe("JSON", () => {
  test.each(['{"a": 1,}', "// c\n{}", "{} x", "{'a': 1}", ""])("refuses %j", (text) => {
    expect(faultsOf(text, CORE_YAML, true).join()).toMatch(/^1 json.syntax$/);
  });

  test("is read as JSON.parse reads it, however it is laid out", () => {
    const gaps = fc.infiniteStream(fc.constantFrom("", " ", "\t", "\n", "\r\n", "\n\t"));
    const awkward = fc.constantFrom({ ["k".repeat(2000)]: "\x7f\x85\u2028\ufeff\uffff" });
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue({ stringUnit: "binary" }), awkward), gaps, (value, gap) => {
        const text = JSON.stringify(value).replace(
          /"(\\.|[^"\\])*"|[^"[\]{},:]+|./gs,
          (token) => gap.next().value + token,
        );
        expect(JSON.stringify(dataOf(text, CORE_YAML, true))).toBe(JSON.stringify(value));
      }),
    );
  });
});

test("any text gives a tree or an error, located inside it", () => {
  const pieces = [
    "a",
    "b: ",
    "- ",
    "? ",
    "&x ",
    "*x",
    "!!int ",
    "! ",
    "<<: ",
    "---",
    "...",
    "%YAML 1.2",
    "%TAG",
    "\\U",
    "\\x",
    "0x",
    "1e",
    "  ",
    "\n",
    "\n  ",
    "🚀",
    "\uFEFF",
  ];
  const unit = fc.constantFrom(...pieces, ..."[]{},:#|>+-'\"\\\t\r %1".split(""));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), fc.constantFrom(...DIALECTS), (text, dialect) => {
      const { root, diagnostics } = read(text, dialect);
      expect(diagnostics.some(({ severity }) => severity === "error")).toBe(!root);
      if (root)
        visitNodes(root, ({ start, end }) => expect(0 <= start && start <= end && end <= text.length).toBe(true));
    }),
  );
});

test.each([GO_YAML, PYYAML])("a comment may touch a quote or a bracket, and ... cannot come first", (dialect) => {
  expect(dataOf(`a: "x"#c\nb: [p,#c\n  'q'#c\n  ]#c\nc: "#" #c`, dialect)).toEqual({ a: "x", b: ["p", "q"], c: "#" });
  expect(faultsOf("# c\n...\n", dialect)).toEqual(["2 yaml.syntax"]);
  expect(dataOf("---\n...\n", dialect)).toBeNull();
});

test("a no-break space after the first key is reported at that key", () => {
  const text = "version:\u00a01\n\nname: a\n";
  expect(faultsOf(text)).toEqual(["1 yaml.syntax"]);
  expect(read(text).diagnostics[0].message).toContain("no-break");
});
