import { expect, test } from "vitest";
import { textFile } from "../../engine/files/entry.ts";
import { applyOperation } from "../../engine/files/operation.ts";
import { diffTrees } from "../../engine/files/plan.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { packTree } from "../../exchange/pack.ts";
import { recordOf, replay } from "./file-records.ts";

const LONG = "a line\n".repeat(1000);
const TREE = FileTree.ofTexts({ "a/long": LONG }).with("link", { kind: "link", target: "a/long" });

test.each([
  ["a line added to a file", "a/long", textFile(`${LONG.slice(3500)}more\n${LONG.slice(3500)}`)],
  ["a file made executable", "a/long", { ...textFile(LONG), executable: true }],
  ["a file in the place of a link", "link", textFile("b")],
  ["a file in the place of a folder", "a", textFile("b")],
  ["a removed file", "a/long", null],
])("the record of %s is short, and replays to the same files", (_, path, entry) => {
  const operation = { kind: "changes", changes: [{ path, after: entry }] };
  const after = applyOperation(TREE, operation);
  const record = recordOf(operation, TREE, after);
  expect(record.length).toBeLessThan(100);
  expect(diffTrees(after, replay({ snapshot: packTree(TREE), records: [record] }))).toEqual([]);
});
