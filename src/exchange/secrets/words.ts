import { AROUND_REFERENCE, REFERENCE } from "../../engine/text/secret-words.ts";
import type { Stretch } from "./finding.ts";

/** What is to be blanked of a stretch: all of it, or only what stands between its references. */
export function literalParts(text: string, stretch: Stretch): Stretch[] {
  const written = text.slice(stretch.start, stretch.end);
  if (written.trim() === "" || written === "<redacted>") return [];
  const references = [...written.matchAll(REFERENCE)];
  if (references.length === 0) return [stretch];
  const starts = [0, ...references.map((match) => match.index + match[0].length)];
  return starts.flatMap((start, index): Stretch[] => {
    const part = written.slice(start, references[index]?.index);
    if (AROUND_REFERENCE.test(part)) return [];
    // Line breaks and indentation stay, so that a value of several lines keeps its shape.
    return [...part.matchAll(/\S(?:.*\S)?/g)].map(({ index: at, 0: line }) => ({
      start: stretch.start + start + at,
      end: stretch.start + start + at + line.length,
      form: "text",
    }));
  });
}

export function shifted<Part extends Stretch>(stretches: readonly Part[], by: number): Part[] {
  return stretches.map((stretch) => ({ ...stretch, start: stretch.start + by, end: stretch.end + by }));
}
