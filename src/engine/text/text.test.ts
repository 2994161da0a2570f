import fc from "fast-check";
import { expect, test } from "vitest";
import { distinctDiagnostics, error } from "./diagnostic.ts";
import { applyEdits } from "./edit.ts";
import { LineIndex } from "./lines.ts";
import { byCodePoint } from "./order.ts";
import { closestName } from "./suggest.ts";
import { utf8Length } from "./utf8.ts";

test("applies edits by their original offsets, and refuses overlaps", () => {
  const edit = (start: number, end: number, text: string) => ({ start, end, text });
  expect(applyEdits("abcd", [edit(3, 4, "Z"), edit(1, 1, "X"), edit(1, 1, "Y")])).toBe("aXYbcZ");
  expect(() => applyEdits("abcd", [edit(0, 2, ""), edit(1, 3, "")])).toThrow(RangeError);
});

test("converts between offsets and positions for every kind of line end", () => {
  const lines = new LineIndex("a\r\nb\rc\nd");
  expect([0, 3, 5, 8].map((offset) => lines.positionAt(offset).line)).toEqual([1, 2, 3, 4]);
  for (let offset = 0; offset <= 8; offset++) expect(lines.offsetAt(lines.positionAt(offset))).toBe(offset);
});

test("orders and measures text as its UTF-8 bytes", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "\uffff", "𠮷", "🚀") });
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(Math.sign(byCodePoint(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
      expect(utf8Length(a)).toBe(Buffer.byteLength(a));
    }),
  );
});

test("suggests only a close name", () => {
  expect(["provdier", "x", "storage"].map((name) => closestName(name, ["provider", "y"]))).toEqual([
    "provider",
    undefined,
    undefined,
  ]);
});

test("a diagnostic keeps only the place of a node, and repeats are dropped", () => {
  const node = { file: "a", start: 0, end: 1, value: "secret" };
  const distinct = distinctDiagnostics([error("x", "Wrong.", node), error("x", "Wrong.", node)]);
  expect(distinct.map(({ at }) => at)).toEqual([{ file: "a", start: 0, end: 1 }]);
});
