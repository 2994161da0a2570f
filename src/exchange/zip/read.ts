import type { Entry } from "../../engine/files/entry.ts";
import { decodeUtf8 } from "../../engine/text/utf8.ts";
import { crc32 } from "../crc32.ts";
import { type Failure, failure, quoted } from "../failure.ts";
import { type Imported, importListed, type ImportOptions } from "../import.ts";
import { inflateExactly } from "../inflate.ts";
import { readDirectory, type ZipEntry } from "./directory.ts";
import { METHOD, MODE } from "./format.ts";

/** The limits are held against the declared sizes, and then each entry against its own. */
export async function readZip(zip: Uint8Array, options: ImportOptions = {}): Promise<Imported | Failure> {
  const entries = readDirectory(zip);
  return Array.isArray(entries) ? importListed(entries, options, unpack) : entries;
}

function unpack({ path, size, mode, method, encrypted, crc, data }: ZipEntry): Entry | Failure {
  if (encrypted) return failure("zip.unsupported", "This zip has a password. Unpack it, and import the folder.");
  if (method !== METHOD.stored && method !== METHOD.deflated) {
    return failure(
      "zip.unsupported",
      `${quoted(path)} is not compressed with Deflate. Unpack the zip, and import the folder.`,
    );
  }
  const bytes = method === METHOD.stored ? new Uint8Array(data) : inflateExactly(data, size);
  if (bytes?.length !== size || crc32(bytes) !== crc) {
    return failure(
      "zip.damaged",
      `${quoted(path)} does not match its size or checksum. Download or make the zip again.`,
    );
  }
  const target = (mode & MODE.typeMask) === MODE.link ? decodeUtf8(bytes) : undefined;
  return target ? { kind: "link", target } : { kind: "file", bytes, executable: (mode & MODE.executable) !== 0 };
}
