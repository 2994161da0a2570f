import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../files/entry.ts";
import { applyChanges, invertChanges } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import { editsBetween } from "../text/difference.ts";
import { applyEdits } from "../text/edit.ts";
import { columnAt, lineStart } from "../text/lines.ts";
import { toData } from "./data.ts";
import { CORE_YAML } from "./dialects/core.ts";
import { GO_YAML } from "./dialects/go-yaml.ts";
import { PYYAML } from "./dialects/pyyaml.ts";
import { editYaml } from "./edit.ts";
import { childOf, nodeAt, pairOf, visitNodes } from "./node.ts";
import { planEdit } from "./plan.ts";
import { parseYaml } from "./read.ts";
import { documents } from "./testing/documents.ts";

const words = fc.constantFrom(
  "new",
  "",
  "no",
  "010",
  "1e3",
  "a: b",
  "a #b",
  "[x",
  "模型🚀",
  "p\nq\n",
  "p\n\nq",
  " p\n",
  "${env:K}",
  "*n1",
);
const names = fc.constantFrom("fresh", "no", "7", "键", "a: b", "<<", "x,y");
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    words,
    fc.constantFrom(true, null, 1.5),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.array(fc.tuple(names, tie("value")), { maxLength: 2 }).map((pairs) => new Map(pairs)),
  ),
}));
const gestures = fc.record({
  kind: fc.constantFrom("set", "add", "remove", "rename"),
  target: fc.nat(60),
  index: fc.nat(3),
  name: names,
  value: values,
});

const parsed = fc
  .tuple(documents, fc.constantFrom("core", "go", "py"))
  .filter(([text, dialect]) => read(text, dialect).root !== undefined);

function read(text, dialect) {
  return parseYaml("a.yaml", text, { core: CORE_YAML, go: GO_YAML, py: PYYAML }[dialect]);
}

/** What a gesture means for the value that it falls on. */
function changeFor(root, { kind, target, index, name, value }) {
  const paths = [];
  visitNodes(root, (_, path) => paths.push(path));
  const path = paths[target % paths.length];
  const node = nodeAt(root, path);
  if (kind === "add" && node.kind === "list") return { op: "insert", path, value, index };
  if (kind === "add" || path.length === 0) return { op: "set", path: [...path, name], value };
  if (kind === "remove") return { op: "remove", path };
  const canRename = typeof path.at(-1) === "string" && !nodeAt(root, path.with(-1, name));
  return kind === "rename" && canRename ? { op: "rename", path, name } : { op: "set", path, value };
}

/** The same change, made to plain data. */
function intended(data, change, [step, ...rest] = change.path) {
  if (step === undefined) return change.op === "insert" ? data.toSpliced(change.index, 0, change.value) : change.value;
  const here = rest.length === 0 ? change.op : "set";
  if (typeof step === "number")
    return here === "remove" ? data.toSpliced(step, 1) : data.with(step, intended(data[step], change, rest));
  const map = new Map(data instanceof Map ? data : []);
  if (here === "rename") map.set(change.name, map.get(step));
  if (here === "remove" || here === "rename") map.delete(step);
  else map.set(step, intended(map.get(step), change, rest));
  return map;
}

/**
 * The stretch that a change may touch: its entry, with the comments on and below its lines. That is the entry around it
 * if a collection becomes empty or the value is borrowed, through an alias or a merge key. An addition has none.
 */
function entryOf({ root, text }, { op, path }) {
  let [node, start] = [root, root.start];
  for (const [depth, step] of path.entries()) {
    const child = childOf(node, step);
    const size = (node.written ?? node.pairs ?? node.items)?.length;
    if (!child && size > 0 && !node.alias) return undefined;
    const borrowed = node.alias || (node.written && !node.written.includes(pairOf(node, step)));
    const uncovers = node.written && (op === "remove" || op === "rename") && depth === path.length - 1;
    if (!child || borrowed || uncovers || (op === "remove" && depth === path.length - 1 && size === 1)) break;
    const before = text.slice(0, pairOf(node, step)?.key.start ?? child.start);
    start =
      node.kind === "map" ? before.length : before.search(node.flow ? /([&!]\S+ )*$/ : /-(\s|[&!]\S+|# note \d+;)*$/);
    node = child;
  }
  if (op === "insert" && node.items?.length > 0 && !node.alias && node === nodeAt(root, path) && !text.includes("<<"))
    return undefined;
  const column = columnAt(text, start);
  const trailing = new RegExp(`^,?( # note \\d+;)?(\\s*\\n {${column + 1},}# note \\d+;)*`).exec(text.slice(node.end));
  return { start, end: node.end + trailing[0].length };
}

const notes = (text) => text.match(/# note \d+;/g) ?? [];

function isSubsequence(part, whole) {
  let found = 0;
  for (let index = 0; index < whole.length; index++) if (whole[index] === part[found]) found++;
  return found === part.length;
}

test("a run of changes gives the intended value, in the file's own line ends", () => {
  fc.assert(
    fc.property(parsed, fc.array(gestures, { minLength: 1, maxLength: 3 }), ([text, dialect], run) => {
      const original = read(text, dialect);
      const changes = [];
      let [document, data] = [original, toData(original.root)];
      for (const gesture of run) {
        changes.push(changeFor(document.root, gesture));
        data = intended(data, changes.at(-1));
        document = read(editYaml(original, changes).text, dialect);
        expect(document.root && toData(document.root), JSON.stringify([document.text, changes])).toEqual(data);
      }
      if (text.includes("\n")) expect(document.text).not.toMatch(text.includes("\r") ? /(?<!\r)\n|\r(?!\n)/ : /\r/);
    }),
  );
});

test("nothing outside the edited entry changes, and no comment outside it is lost", () => {
  fc.assert(
    fc.property(parsed, gestures, ([text, dialect], gesture) => {
      const document = read(text, dialect);
      const change = changeFor(document.root, gesture);
      const { text: edited, unshared } = editYaml(document, [change]);
      const entry = entryOf(document, change);
      const [head, tail] = entry ? [text.slice(0, entry.start), text.slice(entry.end)] : [text, ""];
      const context = JSON.stringify([edited, change]);
      const keepsAll = change.op === "set" && nodeAt(document.root, change.path)?.kind === "scalar";
      expect(notes(edited), context).toEqual(expect.arrayContaining(notes(keepsAll ? text : head + tail)));

      // Aliases that are written out lie elsewhere. So does a last block scalar, which is quoted if text comes after it.
      const endsInBlock = /(one|two|# text)$/.test(text.slice(lineStart(text, text.length)));
      if (unshared.length > 0 || endsInBlock) return;
      if (!entry) {
        expect(isSubsequence(text, edited), context).toBe(true);
        return;
      }
      // A removal takes one separator along.
      const [kept, rest] = change.op === "remove" ? [head.replace(/,?\s*$/, ""), tail.trimStart()] : [head, tail];
      expect([edited.slice(0, kept.length), edited.slice(edited.length - rest.length)], context).toEqual([kept, rest]);
    }),
  );
});

test("undoing the plan restores the original, and the editor's small edits lead both ways", () => {
  fc.assert(
    fc.property(parsed, gestures, ([text, dialect], gesture) => {
      const document = read(text, dialect);
      const tree = FileTree.empty.withText("a.yaml", text);
      const { changes, diagnostics } = planEdit(tree, document, [changeFor(document.root, gesture)]);
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      const after = applyChanges(tree, changes);
      const edited = textOf(after.file("a.yaml"));
      expect(applyChanges(after, invertChanges(changes)).file("a.yaml").bytes).toEqual(tree.file("a.yaml").bytes);
      expect(applyEdits(text, editsBetween(text, edited))).toBe(edited);
      expect(applyEdits(edited, editsBetween(edited, text))).toBe(text);
    }),
  );
});

test("the edits between two texts lead from one to the other, and split no CRLF and no character", () => {
  const texts = fc.string({
    unit: fc.constantFrom("a", "b", " ", "\n", "\r\n", "\r", "模", "🚀", "🚁", "𠮷"),
    maxLength: 20,
  });
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const edits = editsBetween(before, after);
      expect(applyEdits(before, edits)).toBe(after);
      for (const offset of edits.flatMap(({ start, end }) => [start, end]))
        expect(before.slice(Math.max(offset - 1, 0), offset + 1)).not.toMatch(
          /^(\r\n|[\ud800-\udbff][\udc00-\udfff])$/,
        );
    }),
  );
});

test("removing a list's items from its back gives the same text at once as one by one", () => {
  const entries = fc.constantFrom(
    "- a\n",
    "- b # c\n",
    "\n- c\n",
    "# c\n- d\n",
    "-\n",
    "- |\n  e\n",
    "- f: 1\n  g: 2\n",
    "- [h]\n",
  );
  const tails = fc.constantFrom("", "\n", "\nz: 1\n", "\n\n  # c\nz: 1");
  const items = fc.array(fc.tuple(entries, fc.boolean()), { minLength: 1, maxLength: 6 });
  const property = fc.property(items, tails, fc.constantFrom("\n", "\r\n"), (chosen, tail, lineBreak) => {
    const text = `list:\n${chosen
      .map(([entry]) => entry)
      .join("")
      .trimEnd()}${tail}`.replaceAll("\n", lineBreak);
    const changes = chosen
      .flatMap(([, goes], index) => (goes ? [{ op: "remove", path: ["list", index] }] : []))
      .reverse();
    const oneByOne = changes.reduce((each, change) => editYaml(read(each, "py"), [change]).text, text);
    expect(editYaml(read(text, "py"), changes).text).toBe(oneByOne);
  });
  fc.assert(property, { numRuns: 500 });
});
