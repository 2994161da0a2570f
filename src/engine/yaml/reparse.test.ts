import fc from "fast-check";
import { expect, test } from "vitest";
import { GO_YAML } from "./dialects/go-yaml.ts";
import { PYYAML } from "./dialects/pyyaml.ts";
import { parseYaml } from "./read.ts";
import { reparse } from "./reparse.ts";

const ANCHORED = `# head
version: v1
shared: &base {kind: event.Bus}
resources: # all of them
  first:
    kind: a
    deps: {x: second, "y": 'z'}

  # between
  second:
    settings:
      text: |
        模型 🚀
        more
      list:
      - 1
      - a: 2
        b:
  third:
    one: 1
    two: [
      2,
    ]
    three: 3
  fourth: ~
  fifth:
    <<: *base
    impl: &late [m]
  sixth:
    before: 1
    own: *late
    settings:
      <<: *base
      more: {deep: *base}
    after: 2
agents:
  helper:
    card:
      name: Helper
      description: plain text
        on two lines
later: *late
last: 1
`;

/** The maps of a long map are moved only when they are read. */
const BODIES = [
  "\n    a: {b: [1]}",
  "\n    a: *base",
  " *base",
  "\n    <<: *base\n    a: 1",
  "\n    a: {<<: [*base, {c: 1}]}",
];
const LONG = `shared: &base {k: [v]}\nresources:\n${Array.from({ length: 60 }, (_, index) => `  r${index}:${BODIES[index % 5]}\n`).join("")}last: 1\n`;

const PIECES = [
  "",
  "x",
  " ",
  "  ",
  "\n",
  ":",
  ": ",
  "- ",
  "#",
  '"',
  "'",
  "[",
  "]",
  "{",
  "}",
  "|",
  "\t",
  "? ",
  "*base",
  "&a ",
  "\n  new",
  "\n  first:",
  "\n    k: v",
  "\n---\n",
  "\ntop: 1\n",
  "  new:\n    k: v\n",
];

const parserFor = (dialect) => (file, text, outer) => parseYaml(file, text, dialect, false, outer);

test.each([
  ["anchors", ANCHORED, 200],
  ["many entries", LONG, 60],
])("parsing only the edited entries equals parsing everything, with %s", (_, original, numRuns) => {
  const edit = fc.tuple(
    fc.nat({ max: original.length }),
    fc.constantFrom(0, 0, 1, 2, 9, 40),
    fc.constantFrom(...PIECES),
  );
  let shortcuts = 0;
  fc.assert(
    fc.property(
      fc.array(edit, { minLength: 15, size: "small" }),
      fc.constantFrom(GO_YAML, PYYAML),
      fc.constantFrom("\n", "\r\n"),
      (edits, dialect, lineBreak) => {
        const parse = parserFor(dialect);
        let base = parse("a.yaml", original.replaceAll("\n", lineBreak));
        for (const [offset, removed, piece] of edits) {
          const text = base.text.slice(0, offset) + piece + base.text.slice(offset + removed);
          const [quick, whole] = [reparse(base, text, parse), parse("a.yaml", text)];
          // How much is salvaged of a broken text is no part of the verdict.
          const verdict = (read) => (read.root ? { ...read, folded: undefined } : read.diagnostics);
          // Some go unread, so that their moves add up.
          if (quick && offset % 3 > 0)
            expect(verdict(quick), JSON.stringify([base.text, text])).toEqual(verdict(whole));
          shortcuts += Number(quick !== undefined);
          if (whole.diagnostics.length === 0) base = quick ?? whole;
        }
      },
    ),
    { numRuns },
  );
  expect(shortcuts).toBeGreaterThan(3 * numRuns);
});

test("a half-typed last key of an entry needs no whole parse", () => {
  const parse = parserFor(GO_YAML);
  const text = (typed) => `resources:\n  a:\n    kind: x\n    impl: y\n${typed}  b:\n    kind: x\n  c:\n    kind: x\n`;
  const broken = text("    set\n");
  expect(reparse(parse("a.yaml", text("")), broken, parse)?.diagnostics).toEqual(parse("a.yaml", broken).diagnostics);
});

test("an edit beside an alias needs no whole parse", () => {
  const parse = parserFor(GO_YAML);
  const edited = ANCHORED.replace("own: *late", "own: *base");
  expect(reparse(parse("a.yaml", ANCHORED), edited, parse)).toEqual(parse("a.yaml", edited));
});

test.each(["", "agents:\n  x: 1\n"])("a last resource comes and goes without a whole parse, before %j", (rest) => {
  const parse = parserFor(GO_YAML);
  const text = (names) =>
    `resources:\n${names.map((name) => `  ${name}:\n    settings:\n      k: v\n`).join("")}${rest}`;
  const versions = [text(["far", "b", "c", "d"]), text(["far", "b", "c", "d", "new"])];
  for (const [before, after] of [versions, versions.toReversed()]) {
    const parsePart = (file, part, outer) => {
      expect(part).not.toContain("far");
      return parse(file, part, outer);
    };
    expect(reparse(parse("a.yaml", before), after, parsePart)).toEqual(parse("a.yaml", after));
  }
});

test("a list that is closed at the margin changes no count of the errors elsewhere", () => {
  const parse = parserFor(GO_YAML);
  const text = (typed) => `early: [\n]\nall:\n  a: 1\n  b:\n    list:\n      - x: 1\n${typed}  c: 1\n  d: 1\n  e: 1\n`;
  const broken = text("     [ 2,\n    ]\n");
  const quick = reparse(parse("a.yaml", text("")), broken, parse) ?? parse("a.yaml", broken);
  expect(quick.diagnostics).toHaveLength(1);
});
