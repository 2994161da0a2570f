import type { Entry } from "../../engine/files/entry.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { encodeUtf8 } from "../../engine/text/utf8.ts";
import { crc32 } from "../crc32.ts";
import { outgoingEntries } from "../outgoing.ts";
import { deflater } from "./deflate.ts";
import { BYTES, METHOD, MODE, SIGNATURE } from "./format.ts";

// fflate's writer takes no other deflater than its own, so the records are written here.

const VERSION = { deflate: 20, zip64: 45 };
const MADE_ON_UNIX = 3 << 8;
const UTF8_NAME = 1 << 11;
/** The first of January 2000 at noon, in the form of MS-DOS. */
const DATE = (20 << 25) | (1 << 21) | (1 << 16) | (12 << 11);
const MAX_UINT16 = 0xffff;

/** A shorter file hardly ever shrinks. */
const MIN_DEFLATED_BYTES = 64;

interface Member {
  readonly name: Uint8Array;
  readonly mode: number;
  readonly crc: number;
  readonly size: number;
  /** Deflated if that made it shorter. */
  readonly data: Uint8Array;
}

/** The same files give the same bytes. */
export function writeZip(tree: FileTree): Uint8Array {
  const deflate = deflater();
  const members = outgoingEntries(tree).map(([path, entry]): Member => {
    const name = encodeUtf8(entry.kind === "folder" ? `${path}/` : path);
    if (name.length > MAX_UINT16) throw new RangeError("A path is too long for a zip. Shorten it.");
    const [bytes, mode] = contentOf(entry);
    const deflated = bytes.length < MIN_DEFLATED_BYTES ? bytes : deflate(bytes);
    const data = deflated.length < bytes.length ? deflated : bytes;
    return { name, mode, crc: crc32(bytes), size: bytes.length, data };
  });
  const zip = new ZipWriter(
    members.reduce(
      (room, { name, data }) => room + BYTES.header + BYTES.entry + 2 * name.length + data.length,
      BYTES.end + (members.length < MAX_UINT16 ? 0 : BYTES.zip64End + BYTES.zip64Locator),
    ),
  );
  const headers = members.map((member) => zip.content(member));
  const directory = zip.offset;
  members.forEach((member, index) => zip.directoryEntry(member, headers[index]!));
  zip.end(members.length, directory);
  return zip.bytes;
}

function contentOf(entry: Entry): [bytes: Uint8Array, mode: number] {
  if (entry.kind === "folder") return [new Uint8Array(), MODE.folder | 0o755];
  if (entry.kind === "link") return [encodeUtf8(entry.target), MODE.link | 0o777];
  return [entry.bytes, MODE.file | (entry.executable ? 0o755 : 0o644)];
}

/** Each record's fields, in the specification's order. */
class ZipWriter {
  readonly bytes: Uint8Array;
  offset = 0;

  constructor(length: number) {
    this.bytes = new Uint8Array(length);
  }

  /** Gives where its header starts. */
  content(member: Member): number {
    const start = this.offset;
    this.u32(SIGNATURE.header).description(member).raw(member.name).raw(member.data);
    return start;
  }

  directoryEntry(member: Member, header: number): void {
    this.u32(SIGNATURE.entry).u16(MADE_ON_UNIX | VERSION.deflate);
    // No comment, the first disk and no internal attributes.
    this.description(member).u16(0).u16(0).u16(0);
    this.u32(member.mode << MODE.shift).u32(header);
    this.raw(member.name);
  }

  /** A workspace may have more entries than 16 bits count, but never more bytes than 32 do. */
  end(count: number, directory: number): void {
    const { offset } = this;
    const size = offset - directory;
    if (count >= MAX_UINT16) {
      // Its length is counted from after that field.
      this.u32(SIGNATURE.zip64End).u64(BYTES.zip64End - 12);
      this.u16(VERSION.zip64).u16(VERSION.zip64).u32(0).u32(0);
      this.u64(count).u64(count).u64(size).u64(directory);
      this.u32(SIGNATURE.zip64Locator).u32(0).u64(offset).u32(1);
    }
    const narrow = Math.min(count, MAX_UINT16);
    this.u32(SIGNATURE.end).u16(0).u16(0).u16(narrow).u16(narrow).u32(size).u32(directory).u16(0);
  }

  /** What a header and its entry in the directory both say. */
  private description({ name, crc, size, data }: Member): this {
    const method = data.length < size ? METHOD.deflated : METHOD.stored;
    this.u16(VERSION.deflate).u16(UTF8_NAME).u16(method).u32(DATE);
    return this.u32(crc).u32(data.length).u32(size).u16(name.length).u16(0);
  }

  private u16(value: number): this {
    this.bytes[this.offset++] = value;
    this.bytes[this.offset++] = value >>> 8;
    return this;
  }

  private u32(value: number): this {
    return this.u16(value).u16(value >>> 16);
  }

  private u64(value: number): this {
    return this.u32(value).u32(0);
  }

  private raw(bytes: Uint8Array): this {
    this.bytes.set(bytes, this.offset);
    this.offset += bytes.length;
    return this;
  }
}
