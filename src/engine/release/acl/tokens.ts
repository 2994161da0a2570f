import { type Diagnostic, warning } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";

type Punctuation = "{" | "}" | "[" | "]" | "(" | ")" | "," | "=" | ":" | "+=";

export interface Token extends Span {
  readonly kind: Punctuation | "newline" | "comment" | "string" | "number" | "keyword" | "word" | "end";
  /** A string's decoded content; the source of any other token. */
  readonly text: string;
}

/** The first character decides. Whatever matches nothing here is dropped. */
const PATTERNS: readonly [kind: Token["kind"] | "punctuation", pattern: RegExp][] = [
  ["newline", /[\r\n]/y],
  ["punctuation", /[{}[\](),=:]|\+=/y],
  ["word", /[_\p{Alphabetic}][_\p{Alphabetic}\p{N}]*/uy],
  ["comment", /[#/][^\n]*/y],
  ["number", /(?=[-.\d])-?\d*(\.\d*)?([eE][+-]?\d*)?/y],
];
const KEYWORDS = new Set(["true", "false", "null"]);
const ESCAPES = {
  '"': new Map(Object.entries({ n: "\n", r: "\r", t: "\t", "\\": "\\", '"': '"' })),
  "'": new Map([["'", "'"]]),
};

/** Ends with an `end` token. Never fails: what the reference passes over in silence is told to `warn`. */
export function* tokensOf(file: string, text: string, warn?: (found: Diagnostic) => void): Generator<Token, void> {
  for (let start = 0; start < text.length;) {
    if (text[start] === " " || text[start] === "\t") {
      start++;
      continue;
    }
    const token = readToken(file, text, start, warn);
    const end = token?.end ?? start + String.fromCodePoint(text.codePointAt(start)!).length;
    if (token) yield token;
    else warn?.(warning("acl.ignored_character", "Runtimes ignore this character. Remove it.", { file, start, end }));
    start = end;
  }
  yield { kind: "end", text: "", file, start: text.length, end: text.length };
}

function readToken(file: string, text: string, start: number, warn?: (found: Diagnostic) => void): Token | undefined {
  const first = text[start];
  if (first === '"' || first === "'") return readString(file, text, start, first, warn);
  for (const [group, pattern] of PATTERNS) {
    pattern.lastIndex = start;
    if (!pattern.test(text)) continue;
    const source = text.slice(start, pattern.lastIndex);
    const kind = group === "punctuation" ? (source as Punctuation) : KEYWORDS.has(source) ? "keyword" : group;
    const token = { kind, text: source, file, start, end: pattern.lastIndex };
    const doubt = kind === "comment" ? doubtAboutComment(source) : undefined;
    if (doubt) warn?.(warning("acl.comment", doubt, token));
    return token;
  }
  return undefined;
}

function doubtAboutComment(source: string): string | undefined {
  if (/^\/(?!\/)/.test(source))
    return "A single / makes the rest of this line a comment, and there are no block comments. Use # or //.";
  return source.slice(0, -1).includes("\r")
    ? "A lone carriage return does not end a comment, so what follows it is ignored. Use LF or CRLF line ends."
    : undefined;
}

function readString(
  file: string,
  text: string,
  start: number,
  quote: keyof typeof ESCAPES,
  warn?: (found: Diagnostic) => void,
): Token {
  let content = "";
  let keepsPair = false;
  let offset = start + 1;
  for (; offset < text.length && text[offset] !== quote && text[offset] !== "\n"; offset++) {
    if (text[offset] !== "\\") content += text[offset]!;
    else if (offset + 1 < text.length) {
      const next = text[++offset]!;
      keepsPair ||= !ESCAPES[quote].has(next);
      content += ESCAPES[quote].get(next) ?? `\\${next}`;
    }
  }
  const closed = text[offset] === quote;
  const token: Token = { kind: "string", text: content, file, start, end: offset + Number(closed) };
  if (!closed)
    warn?.(warning("acl.unterminated_string", "This string runs to the end of its line. Close its quote.", token));
  if (keepsPair && quote === '"') {
    const message = String.raw`A backslash stays in this string as written. Only \n, \r, \t, \\ and \" are escapes.`;
    warn?.(warning("acl.unknown_escape", message, token));
  }
  return token;
}
