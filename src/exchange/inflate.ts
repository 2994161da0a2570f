import { Inflate, inflateSync } from "fflate";

/** Deflate expands at most 1,032 times, so one step cannot give more than about 16 MiB. */
const STEP_BYTES = 16 * 1024;

/** The longest stretch of real input that gives no output is a stored block, of 64 KiB. */
const MAX_SILENT_STEPS = 8;

/** Nothing unless the data unpacks to exactly `size` bytes. Stops as soon as it passes that size. */
export function inflateExactly(deflated: Uint8Array, size: number): Uint8Array | undefined {
  try {
    // Most entries are one step long, and setting a stream up for each would take most of the time.
    const bytes =
      deflated.length <= STEP_BYTES
        ? inflateSync(deflated, { out: new Uint8Array(size + 1) })
        : inflateInSteps(deflated, size);
    return bytes?.length === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function inflateInSteps(deflated: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let [length, silentSteps] = [0, 0];
  const stream = new Inflate((chunk) => {
    bytes.set(chunk, length); // Throws past the size.
    length += chunk.length;
    silentSteps = chunk.length > 0 ? 0 : silentSteps + 1;
  });
  for (let start = 0; start < deflated.length; start += STEP_BYTES) {
    stream.push(deflated.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= deflated.length);
    if (silentSteps > MAX_SILENT_STEPS) return undefined;
  }
  return bytes.subarray(0, length);
}
