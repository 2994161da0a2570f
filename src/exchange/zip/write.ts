import { type Zippable, zipSync } from "fflate";
import type { Entry } from "../../engine/files/entry.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { encodeUtf8 } from "../../engine/text/utf8.ts";
import { outgoingEntries } from "../outgoing.ts";
import { MODE } from "./mode.ts";

const UNIX = 3;

/** Setting Deflate up for each small file would take most of the time, and save next to nothing. */
const MIN_DEFLATED_BYTES = 512;

/** The same files give the same bytes. */
export function writeZip(tree: FileTree): Uint8Array {
  const files = Object.create(null) as Zippable;
  for (const [path, entry] of outgoingEntries(tree)) {
    const [bytes, mode] = contentOf(entry);
    const level = bytes.length < MIN_DEFLATED_BYTES ? 0 : 6;
    files[entry.kind === "folder" ? `${path}/` : path] = [bytes, { attrs: (mode << MODE.shift) >>> 0, level }];
  }
  // A zip's dates are local, so a local noon is the same bytes in every time zone.
  return zipSync(files, { os: UNIX, mtime: new Date(2000, 0, 1, 12) });
}

function contentOf(entry: Entry): [bytes: Uint8Array, mode: number] {
  if (entry.kind === "folder") return [new Uint8Array(), MODE.folder | 0o755];
  if (entry.kind === "link") return [encodeUtf8(entry.target), MODE.link | 0o777];
  return [entry.bytes, MODE.file | (entry.executable ? 0o755 : 0o644)];
}
