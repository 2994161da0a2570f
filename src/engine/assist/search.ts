import { linesOf, textOf } from "../files/entry.ts";
import { isNote } from "../files/notes.ts";
import type { FileTree } from "../files/tree.ts";
import type { Range } from "../text/lines.ts";
import type { Span } from "../text/span.ts";

export interface Search {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeWord: boolean;
}

export interface Match {
  readonly range: Range;
  /** The match, with some of its line on either side. */
  readonly preview: readonly [before: string, match: string, after: string];
}

export interface SearchResult {
  readonly files: readonly { readonly path: string; readonly matches: readonly Match[] }[];
  /** Whether there are more matches than are listed. */
  readonly incomplete: boolean;
}

const MAX_MATCHES = 2000;
const [BEFORE, AFTER] = [18, 80];
const LETTER = String.raw`[\p{L}\p{N}_]`;

/** `show` gives a stretch of a file as it may be shown. */
export function searchFiles(
  tree: FileTree,
  { text, matchCase, wholeWord }: Search,
  show: (at: Span) => string,
): SearchResult {
  const files: SearchResult["files"][number][] = [];
  const literal = text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(wholeWord ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal, matchCase ? "gu" : "giu");
  let room = MAX_MATCHES;
  for (const [file, entry] of text === "" ? [] : tree.walk()) {
    const content = entry.kind === "file" && !isNote(file) ? textOf(entry) : undefined;
    if (entry.kind !== "file" || content === undefined || content.includes("\0")) continue;
    const matches: Match[] = [];
    for (const { 0: found, index: start } of content.matchAll(pattern)) {
      if (room-- === 0) return { files, incomplete: true };
      const end = start + found.length;
      const range = linesOf(entry).rangeOf({ start, end });
      const lead = Math.min(range.from.column - 1, BEFORE);
      const tail = content.slice(end, end + AFTER).search(/[\r\n]|$/);
      const before = show({ file, start: start - lead, end: start }).replace(/^[\s\udc00-\udfff]+/, "");
      const preview = [
        (lead < range.from.column - 1 && before !== "" ? "…" : "") + before,
        show({ file, start, end }),
        show({ file, start: end, end: end + tail }),
      ] as const;
      if (matches.push({ range, preview }) === 1) files.push({ path: file, matches });
    }
  }
  return { files, incomplete: false };
}
