import CRC32 from "crc-32";

export function crc32(...parts: readonly Uint8Array[]): number {
  return parts.reduce((crc, part) => CRC32.buf(part, crc), 0) >>> 0;
}
