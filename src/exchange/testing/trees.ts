import fc from "fast-check";
import { EMPTY_FOLDER, type Entry, textFile } from "../../engine/files/entry.ts";
import { FileTree } from "../../engine/files/tree.ts";

/** One of each kind of entry. The fixtures of format 1 hold exactly this tree, so it must not change. */
export const SAMPLE_TREE = FileTree.empty.withAll([
  ["deploy.yaml", textFile("version: v1\r\nresources: {}\r\n")],
  ["说明/模型𠮷.md", textFile("\uFEFF# 你好\n")],
  ["run.sh", { ...textFile("#!/bin/sh\n"), executable: true }],
  ["logo.bin", { kind: "file", bytes: Uint8Array.of(0, 255, 128, 10), executable: false }],
  ["latest", { kind: "link", target: "deploy.yaml" }],
  ["agent/tools", EMPTY_FOLDER],
  ["__proto__/constructor", textFile("")],
]);

export const anyPath = fc
  .array(fc.constantFrom("a", "b.txt", "7", "__proto__", "模型", "a b"), { minLength: 1, maxLength: 3 })
  .map((names) => names.join("/"));

export const anyEntry: fc.Arbitrary<Entry> = fc.oneof(
  fc.record({ kind: fc.constant("file" as const), bytes: fc.uint8Array(), executable: fc.boolean() }),
  fc.nat(200).map((lines) => textFile("some text\n".repeat(lines))),
  anyPath.map((target) => ({ kind: "link" as const, target })),
  fc.constant(EMPTY_FOLDER),
);

export const anyTree = fc.array(fc.tuple(anyPath, anyEntry)).map((entries) => FileTree.empty.withAll(entries));

/** Fails with the message unless the outcome is a success. */
export function succeeded<Outcome extends { ok: boolean }>(outcome: Outcome) {
  if (!outcome.ok) throw new Error(JSON.stringify(outcome));
  return outcome as Extract<Outcome, { ok: true }>;
}

/** Files, links and empty folders. */
export function leavesOf(tree: FileTree) {
  return tree
    .walk()
    .flatMap(([path, { kind }]) => (kind !== "folder" ? path : tree.list(path).length ? [] : `${path}/`));
}
