import { EMPTY_FOLDER, type Entry } from "../engine/files/entry.ts";
import { FileTree } from "../engine/files/tree.ts";
import { decodeUtf8, encodeUtf8 } from "../engine/text/utf8.ts";

// A pack is a list of entries as one buffer: the length of a JSON index (4 bytes, little-endian), the index, and then
// the files' bytes in the index's order. Stored workspaces and share links hold packs, so this layout is a format.

export type PackedEntry = readonly [path: string, entry: Entry | null];

type IndexRow =
  | [path: string, kind: "file" | "executable", size: number]
  | [path: string, kind: "link", target: string]
  | [path: string, kind: "folder" | "removed"];

const LENGTH_BYTES = 4;

export function packEntries(entries: readonly PackedEntry[]): Uint8Array {
  const index = encodeUtf8(JSON.stringify(entries.map(indexRow)));
  const parts = [index, ...entries.flatMap(([, entry]) => (entry?.kind === "file" ? [entry.bytes] : []))];
  const packed = new Uint8Array(parts.reduce((size, part) => size + part.length, LENGTH_BYTES));
  new DataView(packed.buffer).setUint32(0, index.length, true);
  let offset = LENGTH_BYTES;
  for (const part of parts) {
    packed.set(part, offset);
    offset += part.length;
  }
  return packed;
}

export function unpackEntries(packed: Uint8Array): PackedEntry[] {
  let offset = LENGTH_BYTES + new DataView(packed.buffer, packed.byteOffset).getUint32(0, true);
  const rows = JSON.parse(decodeUtf8(packed.subarray(LENGTH_BYTES, offset)) ?? "") as IndexRow[];
  return rows.map(([path, kind, detail]): PackedEntry => {
    if (kind === "link") return [path, { kind, target: detail }];
    if (kind === "folder" || kind === "removed") return [path, kind === "folder" ? EMPTY_FOLDER : null];
    // A copy, since posting a view to another thread would clone the whole pack.
    return [
      path,
      { kind: "file", bytes: packed.slice(offset, (offset += Number(detail))), executable: kind === "executable" },
    ];
  });
}

export function packTree(tree: FileTree): Uint8Array {
  return packEntries(tree.walk());
}

export function unpackTree(packed: Uint8Array): FileTree {
  return FileTree.empty.withAll(unpackEntries(packed));
}

function indexRow([path, entry]: PackedEntry): IndexRow {
  if (entry?.kind === "file") return [path, entry.executable ? "executable" : "file", entry.bytes.length];
  return entry?.kind === "link" ? [path, "link", entry.target] : [path, entry?.kind ?? "removed"];
}
