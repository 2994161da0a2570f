/** One `${…}` in a text. */
export interface Reference {
  /** Of the `$`. */
  readonly start: number;
  /** After the `}`; the end of the text if there is none. */
  readonly end: number;
  readonly scheme: string;
  readonly path: string;
  /** A backslash stands directly before it. */
  readonly escaped: boolean;
  readonly flaw: "unterminated" | "nested" | undefined;
}

/** Resolved while an agent runs, so never touched by a deployment. */
export const BOARD_SCHEME = "board";

export function referencesIn(text: string): Reference[] {
  const references: Reference[] = [];
  for (let start = text.indexOf("${"); start >= 0;) {
    let close = start + 2;
    while (close < text.length && text[close] !== "}") close += text[close] === "\\" ? 2 : 1;
    const body = text.slice(start + 2, close);
    const colon = body.includes(":") ? body.indexOf(":") : body.length;
    const escaped = text[start - 1] === "\\";
    references.push({
      start,
      end: Math.min(close + 1, text.length),
      scheme: body.slice(0, colon).trim(),
      path: body.slice(colon + 1).trim(),
      escaped,
      flaw: close >= text.length ? "unterminated" : !escaped && body.includes("${") ? "nested" : undefined,
    });
    start = text.indexOf("${", close);
  }
  return references;
}
