import { deflateSync } from "fflate";
import { Z_DEFAULT_STRATEGY, Z_FINISH, zlibDeflate, zlibDeflateInit2, zlibDeflateReset, ZStream } from "pako";

const LEVEL = 6;
const SMALL_BYTES = 8 * 1024;

/** Raw Deflate with small tables, which are quick to clear. Only the legacy hash allows them. */
const SMALL_TABLES = { method: 8, windowBits: -14, memLevel: 4, legacyHash: true };

/**
 * Deflates one file after another. fflate allocates 170 kB for each, which takes longer than compressing a small one,
 * so those go through one stream of pako's that is reset in between.
 */
export function deflater(): (bytes: Uint8Array) => Uint8Array {
  const { method, windowBits, memLevel, legacyHash } = SMALL_TABLES;
  const stream = new ZStream();
  zlibDeflateInit2(stream, LEVEL, method, windowBits, memLevel, Z_DEFAULT_STRATEGY, legacyHash);
  // Deflate grows what it cannot compress by a few per cent at most.
  const output = new Uint8Array(2 * SMALL_BYTES);
  return (input) => {
    if (input.length > SMALL_BYTES) return deflateSync(input, { level: LEVEL });
    zlibDeflateReset(stream);
    Object.assign(stream, { input, next_in: 0, avail_in: input.length, output, next_out: 0, avail_out: output.length });
    zlibDeflate(stream, Z_FINISH);
    return output.slice(0, stream.next_out);
  };
}
