import type { FileEntry } from "../../engine/files/entry.ts";
import type { Operation } from "../../engine/files/operation.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { joinBytes, uint32, uint32At, UINT32_BYTES } from "../../exchange/bytes.ts";
import { packDifference, packEntries, unpackEntries, viewTree } from "../../exchange/pack.ts";
import type { Log } from "./log-format.ts";

// The snapshot of a workspace's log is a pack of its tree. A record is one operation, as one of:
// - the byte 1, and a pack of the entries that changed;
// - the byte 2, how many bytes stay at the start of a file and how many at its end, and a pack of what lies between.
// Edits are kept as bytes, so that replaying one decodes no text and depends on no rule about line ends.

const CHANGES = 1;
const SPLICE = 2;
const SPLICE_HEAD_BYTES = 1 + 2 * UINT32_BYTES;

export function recordOf(operation: Operation, before: FileTree, after: FileTree): Uint8Array {
  const path = editedPath(operation, before);
  if (path === undefined) return joinBytes([Uint8Array.of(CHANGES), packDifference(before, after)]);
  const file = after.file(path)!;
  const [old, next] = [before.file(path)!.bytes, file.bytes];
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) start++;
  while (start + end < shorter && old[old.length - 1 - end] === next[next.length - 1 - end]) end++;
  const between = packEntries([[path, { ...file, bytes: next.subarray(start, next.length - end) }]]);
  return joinBytes([Uint8Array.of(SPLICE), uint32(start), uint32(end), between]);
}

/** The one file that an operation rewrites, if that is all it does, as typing and most gestures do. */
function editedPath(operation: Operation, before: FileTree): string | undefined {
  if (operation.kind === "edit") return operation.path;
  const [only, ...others] = operation.changes;
  const rewrites = others.length === 0 && only?.after?.kind === "file" && before.entry(only.path)?.kind === "file";
  return rewrites ? only.path : undefined;
}

/** Roughly what replaying a record costs, in bytes of snapshot that take as long to read. */
export function replayCost(record: Uint8Array): number {
  const copied = record[0] === SPLICE ? uint32At(record, 1) + uint32At(record, 1 + UINT32_BYTES) : 0;
  return 1024 + record.length + copied / 64;
}

export function replay({ snapshot, records }: Log): FileTree {
  let tree = viewTree(snapshot);
  // A run of keystrokes in one file copies the folders above it once.
  let typed: [path: string, file: FileEntry] | undefined;
  const settle = (): FileTree => {
    if (typed) tree = tree.with(...typed);
    typed = undefined;
    return tree;
  };
  for (const record of records) {
    if (record[0] === CHANGES) {
      tree = settle().withAll(unpackEntries(record.subarray(1)));
      continue;
    }
    const [path, between] = unpackEntries(record.subarray(SPLICE_HEAD_BYTES))[0] as [string, FileEntry];
    const old = (typed?.[0] === path ? typed[1] : settle().file(path)!).bytes;
    const [start, end] = [uint32At(record, 1), uint32At(record, 1 + UINT32_BYTES)];
    const bytes = joinBytes([old.subarray(0, start), between.bytes, old.subarray(old.length - end)]);
    typed = [path, { ...between, bytes }];
  }
  return settle();
}
