import { expect, test } from "vitest";
import { textOf } from "../files/entry.ts";
import { applyChanges } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import type { YamlChange } from "./change.ts";
import { CORE_YAML } from "./dialects/core.ts";
import { planEdit } from "./plan.ts";
import { readYaml } from "./read.ts";

function edit(text: string, change: YamlChange) {
  const tree = FileTree.empty.withText("a.yaml", text);
  const { changes, diagnostics } = planEdit(tree, readYaml("a.yaml", tree.file("a.yaml")!, CORE_YAML), [change]);
  return [textOf(applyChanges(tree, changes).file("a.yaml")!), ...diagnostics.map(({ code }) => code)];
}

test("refuses a broken file", () => {
  expect(edit("a: [", { op: "set", path: ["a"], value: 1 })).toEqual(["a: [", "edit.broken-file"]);
});

test("refuses a change that would break the file", () => {
  expect(edit("a: 1\nb: 2\n", { op: "rename", path: ["a"], name: "b" })).toEqual(["a: 1\nb: 2\n", "edit.would-break"]);
});

test("says when an alias had to be written out", () => {
  expect(edit("a: &x 1\nb: *x\n", { op: "set", path: ["a"], value: 2 })).toEqual(["a: &x 2\nb: 1\n", "edit.unshared"]);
});
