import fc from "fast-check";
import { expect, test } from "vitest";
import { GO_YAML } from "./dialects/go-yaml.ts";
import { PYYAML } from "./dialects/pyyaml.ts";
import { parseYaml } from "./read.ts";
import { reparse } from "./reparse.ts";

const TEXT = `# head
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
agents:
  helper:
    card:
      name: Helper
      description: plain text
        on two lines
later: *late
last: 1
`;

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
];

test("parsing only the edited entries equals parsing everything", () => {
  const edit = fc.tuple(fc.nat({ max: TEXT.length }), fc.constantFrom(0, 0, 1, 2, 9, 40), fc.constantFrom(...PIECES));
  let shortcuts = 0;
  fc.assert(
    fc.property(
      fc.array(edit, { minLength: 15, size: "small" }),
      fc.constantFrom(GO_YAML, PYYAML),
      fc.constantFrom("\n", "\r\n"),
      (edits, dialect, lineBreak) => {
        const parse = (text) => parseYaml("a.yaml", text, dialect, false);
        let base = parse(TEXT.replaceAll("\n", lineBreak));
        for (const [offset, removed, piece] of edits) {
          const text = base.text.slice(0, offset) + piece + base.text.slice(offset + removed);
          const [quick, whole] = [reparse(base, text, parse), parse(text)];
          // How much is salvaged of a broken text is no part of the verdict.
          const verdict = (read) => (read.root ? read : read.diagnostics);
          if (quick) expect(verdict(quick), JSON.stringify([base.text, text])).toEqual(verdict(whole));
          shortcuts += Number(quick !== undefined);
          if (whole.diagnostics.length === 0) base = quick ?? whole;
        }
      },
    ),
  );
  expect(shortcuts).toBeGreaterThan(500);
});

test("a half-typed last key of an entry needs no whole parse", () => {
  const parse = (text) => parseYaml("a.yaml", text, GO_YAML, false);
  const text = (typed) => `resources:\n  a:\n    kind: x\n    impl: y\n${typed}  b:\n    kind: x\n  c:\n    kind: x\n`;
  const broken = text("    set\n");
  expect(reparse(parse(text("")), broken, parse)?.diagnostics).toEqual(parse(broken).diagnostics);
});
