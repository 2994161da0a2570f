import type { Stretch } from "./finding.ts";
import { findInLines } from "./lines.ts";

/** A line with a colon that does not open with its key. */
const SENTENCE = /^(?![ \t]*(?:- )*["'{]*[\w.-]+["']?[ \t]*[:=])(?=.*[:=]).*$/gm;

/** Reads the `#` comments as a text of their own, at the same offsets, so that commented-out blocks are found. */
export function findInComments(text: string, isSecret: (key: string) => boolean): Stretch[] {
  if (!text.includes("#")) return [];
  const comments = text.replace(/^[^#\r\n]*#*/gm, spaces);
  return [
    ...findInLines(comments.replace(SENTENCE, spaces), "settings", isSecret),
    ...findInLines(comments, "prose", isSecret),
  ];
}

/** As many spaces, with the line breaks kept. */
export function spaces(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
}
