import { strFromU8 } from "fflate";
import { LIMITS } from "../../engine/limits.ts";
import { decodeUtf8 } from "../../engine/text/utf8.ts";
import { type Failure, failure } from "../failure.ts";
import { type Listed, tooManyFiles } from "../layout.ts";
import { BYTES, MODE, SIGNATURE } from "./format.ts";

// fflate's own reader trusts the declared sizes, checks no CRC, and keeps only the last of two equal names. So the
// directory is read here, with the offsets of the zip specification (APPNOTE 4.3), and fflate inflates the entries.

const MAX_COMMENT_BYTES = 0xffff;
const ZIP64_FIELD = 1;
const SEE_ZIP64 = 0xffffffff;

/** Finder adds a `._` twin for each file and each folder. */
const MAX_ENTRIES = 4 * LIMITS.workspaceFiles;

export interface ZipEntry extends Listed {
  readonly mode: number;
  readonly method: number;
  readonly encrypted: boolean;
  readonly crc: number;
  readonly data: Uint8Array;
}

export function readDirectory(zip: Uint8Array): ZipEntry[] | Failure {
  try {
    return entriesOf(zip);
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
    return failure("zip.damaged", "This is not a zip, or it is incomplete. Download or make it again.");
  }
}

/** Throws a RangeError for whatever is not where the zip says, as a DataView does. */
function entriesOf(zip: Uint8Array): ZipEntry[] | Failure {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = zip.length - BYTES.end;
  while (u32(end) !== SIGNATURE.end) if (zip.length - --end > BYTES.end + MAX_COMMENT_BYTES) throw new RangeError();
  const locator = end - BYTES.zip64Locator;
  const end64 = locator >= 0 && u32(locator) === SIGNATURE.zip64Locator ? u64(locator + 8) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  if (count > MAX_ENTRIES) return tooManyFiles();

  const entries: ZipEntry[] = [];
  let unclaimedBytes = zip.length;
  let at = end64 === undefined ? u32(end + 16) : u64(end64 + 48);
  while (entries.length < count) {
    if (u32(at) !== SIGNATURE.entry) throw new RangeError();
    const extras = at + BYTES.entry + u16(at + 28);
    const extrasEnd = extras + u16(at + 30);
    let field = extras;
    while (field + 4 <= extrasEnd && u16(field) !== ZIP64_FIELD) field += 4 + u16(field + 2);
    let nextWide = field + 4;
    const wide = (value: number): number =>
      value === SEE_ZIP64 && field < extrasEnd ? u64((nextWide += 8) - 8) : value;
    const [size, packedSize, header] = [wide(u32(at + 24)), wide(u32(at + 20)), wide(u32(at + 42))];

    const start = header + BYTES.header + u16(header + 26) + u16(header + 28);
    // Entries that share their data would multiply the work of unpacking it.
    unclaimedBytes -= packedSize;
    if (start + packedSize > zip.length || unclaimedBytes < 0) throw new RangeError();

    // Many tools write UTF-8 without setting its flag. Latin-1 at least keeps other names apart.
    const name = zip.subarray(at + BYTES.entry, extras);
    const path = decodeUtf8(name) ?? strFromU8(name, true);
    const mode = u32(at + 38) >>> MODE.shift;
    entries.push({
      path,
      folder: size === 0 && (/[/\\]$/.test(path) || (mode & MODE.typeMask) === MODE.folder),
      size,
      mode,
      method: u16(at + 10),
      encrypted: (u16(at + 8) & 1) === 1,
      crc: u32(at + 16),
      data: zip.subarray(start, start + packedSize),
    });
    at = extrasEnd + u16(at + 32);
  }
  return entries;
}
