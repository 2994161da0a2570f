import { sameBytes } from "../../engine/files/entry.ts";
import { encodeUtf8 } from "../../engine/text/utf8.ts";
import { joinBytes, lengthOf, uint32, uint32At, UINT32_BYTES } from "../../exchange/bytes.ts";
import { crc32 } from "../../exchange/crc32.ts";

// A log is "DRYDOCK", a version byte, and records. A record is its content's length, its content's CRC-32, and the
// content, which is never empty. The first holds the log's generation and a snapshot; the others hold changes to it.
// Every later version must keep the first eight bytes, by which an older Drydock knows to leave the file alone.

const MAGIC = encodeUtf8("DRYDOCK");
const VERSION = 1;
const FRAME_BYTES = 2 * UINT32_BYTES;

export interface Log {
  readonly generation: number;
  readonly snapshot: Uint8Array;
  readonly records: readonly Uint8Array[];
  /** Where the last whole record ends. */
  readonly end: number;
}

/** The snapshot comes in parts, since it may be large and is then copied only once. */
export function encodeLog(generation: number, snapshot: readonly Uint8Array[]): Uint8Array {
  return joinBytes([MAGIC, Uint8Array.of(VERSION), ...framed([uint32(generation), ...snapshot])]);
}

export function encodeRecord(content: Uint8Array): Uint8Array {
  return joinBytes(framed([content]));
}

function framed(content: readonly Uint8Array[]): Uint8Array[] {
  return [uint32(lengthOf(content)), uint32(crc32(...content)), ...content];
}

/** Reads up to the first record that is not whole. */
export function decodeLog(bytes: Uint8Array): Log | "gone" | "newer" | "damaged" {
  if (bytes.length === 0) return "gone";
  if (!sameBytes(bytes.subarray(0, MAGIC.length), MAGIC)) return "damaged";
  if ((bytes[MAGIC.length] ?? 0) > VERSION) return "newer";

  const contents: Uint8Array[] = [];
  let end = MAGIC.length + 1;
  for (let content = recordAt(bytes, end); content; content = recordAt(bytes, end)) {
    contents.push(content);
    end += FRAME_BYTES + content.length;
  }
  const [first, ...records] = contents;
  return first ? { generation: uint32At(first, 0), snapshot: first.subarray(UINT32_BYTES), records, end } : "damaged";
}

function recordAt(bytes: Uint8Array, offset: number): Uint8Array | undefined {
  const start = offset + FRAME_BYTES;
  if (start > bytes.length) return undefined;
  const length = uint32At(bytes, offset);
  // A power cut can leave zeros, which would pass for an empty record with the right checksum.
  if (length === 0 || start + length > bytes.length) return undefined;
  const content = bytes.subarray(start, start + length);
  return crc32(content) === uint32At(bytes, offset + UINT32_BYTES) ? content : undefined;
}
