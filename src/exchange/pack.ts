import { EMPTY_FOLDER, type Entry } from "../engine/files/entry.ts";
import { diffTrees } from "../engine/files/plan.ts";
import { FileTree } from "../engine/files/tree.ts";
import { decodeUtf8, encodeUtf8 } from "../engine/text/utf8.ts";
import { joinBytes, uint32, uint32At, UINT32_BYTES } from "./bytes.ts";

// A pack is a list of entries as one buffer: the length of a JSON index (4 bytes, little-endian), the index, and then
// the files' bytes in the index's order. Stored workspaces and share links hold packs, so this layout is a format.

export type PackedEntry = readonly [path: string, entry: Entry | null];

type IndexRow =
  | [path: string, kind: "file" | "executable", size: number]
  | [path: string, kind: "link", target: string]
  | [path: string, kind: "folder" | "removed"];

export function packEntries(entries: readonly PackedEntry[]): Uint8Array {
  const index = encodeUtf8(JSON.stringify(entries.map(indexRow)));
  const contents = entries.flatMap(([, entry]) => (entry?.kind === "file" ? [entry.bytes] : []));
  return joinBytes([uint32(index.length), index, ...contents]);
}

/**
 * Throws if the bytes are no pack. The paths are not checked. With `subarray` the files are views of the pack, which
 * is quicker, but posting one of them to another thread would clone all of it.
 */
export function unpackEntries(packed: Uint8Array, take: "slice" | "subarray" = "slice"): PackedEntry[] {
  let offset = UINT32_BYTES + uint32At(packed, 0);
  const rows = JSON.parse(decodeUtf8(packed.subarray(UINT32_BYTES, offset)) ?? "") as unknown[][];
  return rows.map(([path, kind, detail]): PackedEntry => {
    if (typeof path !== "string") throw new RangeError("A pack's entry has no path.");
    if (kind === "link" && typeof detail === "string") return [path, { kind, target: detail }];
    if (kind === "folder" || kind === "removed") return [path, kind === "folder" ? EMPTY_FOLDER : null];
    const fits = typeof detail === "number" && detail >>> 0 === detail && offset + detail <= packed.length;
    if (!fits || (kind !== "file" && kind !== "executable")) throw new RangeError("A pack's entry is malformed.");
    return [path, { kind: "file", bytes: packed[take](offset, (offset += detail)), executable: kind === "executable" }];
  });
}

export function packTree(tree: FileTree): Uint8Array {
  return packEntries(tree.walk());
}

export function unpackTree(packed: Uint8Array): FileTree {
  return FileTree.empty.withAll(unpackEntries(packed));
}

/** For a tree whose files stay in this thread. */
export function viewTree(packed: Uint8Array): FileTree {
  return FileTree.empty.withAll(unpackEntries(packed, "subarray"));
}

/** What turns one tree into another. */
export function packDifference(before: FileTree, after: FileTree): Uint8Array {
  return packEntries(diffTrees(before, after).map((change) => [change.path, change.after]));
}

function indexRow([path, entry]: PackedEntry): IndexRow {
  if (entry?.kind === "file") return [path, entry.executable ? "executable" : "file", entry.bytes.length];
  return entry?.kind === "link" ? [path, "link", entry.target] : [path, entry?.kind ?? "removed"];
}
