import { type Event, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../limits.ts";
import { type Diagnostic, error } from "../text/diagnostic.ts";
import { lineEnd, lineStart, nextLineStart } from "../text/lines.ts";
import { endOfBlock, foldBracketedValues } from "./brackets.ts";
import type { Dialect } from "./dialect.ts";

/** Each further error costs another parse. */
const MAX_SYNTAX_ERRORS = 8;

const MAX_TOUCHING_COMMENTS = 256;

export const TOO_DEEP = "Lists and maps are nested more than";

/** The parser's reasons in an author's words. No other reason is passed on, since some quote the text. */
const ADVICE: readonly [reason: RegExp, message: string][] = [
  [/^tab characters/, "A tab cannot indent YAML. Use spaces."],
  [
    /^missed comma|found ','/,
    "A comma is missing or extra here. Inside brackets, text with any of { } [ ] , must be quoted, as ${…} must.",
  ],
  [/escape sequence|hexadecimal|code point/, "This backslash starts no known escape. Double it, or use single quotes."],
  [
    /^bad indentation/,
    'This does not line up with the entries around it. Check the indentation, and quote text that holds ": ".',
  ],
  [
    /mapping entry|expected ':'|whitespace character/,
    'An entry needs the form "key: value", with a space after the colon.',
  ],
  [
    /separator is expected/,
    'This does not continue the document above it. Check the indentation, and that each key ends in ": ".',
  ],
  [/tag/i, "This tag is malformed. Quote the value if the ! is part of it."],
  [/alias|anchor/, "This anchor or alias is malformed. Quote the value if the & or * is part of it."],
  [/directive|YAML version/, "This % directive is malformed, or is not followed by ---."],
];

/** What pasting leaves in a line. The parser's reason would not lead anyone to it. */
const PASTED: readonly [line: RegExp, message: string][] = [
  [/^```/, "Remove the Markdown fence around the document."],
  [/(^ *-?|:)[\u00a0\u3000]/, "This line has a no-break or full-width space. Replace it with an ordinary one."],
];

export interface Syntax {
  /** After an error, these describe only what is left once the faulty blocks are blanked out. */
  readonly events: readonly Event[];
  readonly errors: readonly Diagnostic[];
  /** Whether line breaks were hidden from the parser, so that it cannot tell which scalars have one. */
  readonly folded: boolean;
}

/** Parses the grammar that all dialects share, and goes on after an error. */
export function parseSyntax(file: string, source: string, { libyamlScanner }: Dialect): Syntax {
  const errors: Diagnostic[] = [];
  let text = source;
  let folded = false;
  let touchingComments = 0;
  const earlyEnd = libyamlScanner ? findEarlyEnd(file, source) : undefined;
  if (earlyEnd) errors.push(earlyEnd);
  while (errors.length < MAX_SYNTAX_ERRORS) {
    try {
      // The parser counts the innermost scalar as a level too; the exact limit is applied when the tree is built.
      return { events: parseEvents(text, { maxDepth: LIMITS.nesting + 2 }), errors, folded };
    } catch (thrown) {
      if (!(thrown instanceof YAMLException)) throw thrown;
      let offset = Math.min(thrown.mark?.position ?? 0, text.length);
      const at = (): { file: string; start: number; end: number } => ({
        file,
        start: offset,
        end: lineEnd(source, offset),
      });
      // PyYAML and go-yaml need no space between a quote or a bracket and a comment.
      const touches = offset > 0 && /^["'[\]{},]#/.test(text.slice(offset - 1, offset + 1));
      if (touches && libyamlScanner && ++touchingComments <= MAX_TOUCHING_COMMENTS) {
        const { end } = at();
        text = text.slice(0, offset) + " ".repeat(end - offset) + text.slice(end);
        continue;
      }
      if (thrown.reason.includes("maxDepth")) {
        errors.push(error("yaml.too-deep", `${TOO_DEEP} ${LIMITS.nesting} deep.`, at()));
        break;
      }
      const lacksColon = thrown.reason.includes("multiline key");
      let message = ADVICE.find(([reason]) => reason.test(thrown.reason))?.[1] ?? "This is not valid YAML.";
      if (/^deficient|^unexpected end|^missed comma/.test(thrown.reason)) {
        const { text: joined, unclosed = Infinity } = foldBracketedValues(text);
        if (unclosed <= offset) {
          offset = unclosed;
          message = `This ${source[offset]} is never closed.`;
        } else if (joined !== text && thrown.reason.startsWith("deficient")) {
          [text, folded] = [joined, true];
          continue;
        }
      } else if (lacksColon) {
        offset = startOfLineBefore(text, offset);
      }
      // A key with such a space runs on as text, so the parser notices a line later.
      const above = startOfLineBefore(text, offset);
      if (/^[\w-]+:[\u00a0\u3000]/.test(text.slice(above, lineEnd(text, above)))) offset = above;
      const line = source.slice(lineStart(source, offset), lineEnd(source, offset));
      message = PASTED.find(([pattern]) => pattern.test(line))?.[1] ?? message;
      errors.push(error("yaml.syntax", `Invalid YAML. ${message}`, at()));
      const remaining = withoutBlockAt(text, offset, lacksColon);
      if (remaining === text) break;
      text = remaining;
    }
  }
  return { events: [], errors, folded };
}

/** PyYAML and go-yaml refuse a `...` that no document comes before. */
function findEarlyEnd(file: string, text: string): Diagnostic | undefined {
  const start = text.search(/^[ \t]*[^\s#]/m);
  if (start < 0 || !/^\.\.\.(\s|$)/.test(text.slice(start, start + 4))) return undefined;
  const message = "Invalid YAML. This ... ends a document that has not begun. Remove it.";
  return error("yaml.syntax", message, { file, start, end: start + 3 });
}

/** A key without its colon runs on into the next entry, which is where the parser notices. */
function startOfLineBefore(text: string, offset: number): number {
  const before = text.slice(0, lineStart(text, offset)).trimEnd();
  const start = lineStart(text, before.length);
  return start + Math.max(before.slice(start).search(/\S/), 0);
}

/** Blanks the faulty line and the rest of its block, whose errors would only follow from the first, or its own entry alone. */
function withoutBlockAt(text: string, offset: number, ownEntry: boolean): string {
  const start = lineStart(text, offset);
  const indent = text.slice(start, lineEnd(text, start)).search(/[^ ]|$/);
  const end = endOfBlock(text, nextLineStart(text, start), ownEntry ? indent : Math.max(indent - 1, 0));
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, " ") + text.slice(end);
}
