import { columnAt, lineEnd, nextLineStart } from "../text/lines.ts";

// YAML 1.2 wants the later lines of a bracketed or quoted value indented. go-yaml and PyYAML do not, and people
// often close a list at its key's column. So such values are folded onto one line, which moves no offset.

const INDICATORS = /[ \t]*(?:[-?:][ \t]+)*/y;
const PROPERTIES = /(?:[&!]\S*[ \t]*)*/y;
// Lazy, since a repeated group would use stack for each character of a long line.
const PLAIN = /[^]*?(?=:(?:[ \t\r\n]|$)|[ \t]#|[\r\n]|$)/y;
const KEY_END = /[ \t]*:(?=\s|$)[ \t]*/y;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'/y;
const FLOW_PLAIN = /[^]+?(?=[,[\]{}]|:(?:[ \t\r\n,[\]{}]|$)|[ \t\r\n]#|$)/y;

export interface Folded {
  readonly text: string;
  /** The offset of a bracket or quote that is never closed. The text is folded only up to there. */
  readonly unclosed?: number;
}

function after(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

export function foldBracketedValues(text: string): Folded {
  let folded = "";
  for (let offset = 0, parentIndent = -1; offset < text.length;) {
    const nodeStart = after(INDICATORS, text, offset);
    const indicators = text.slice(offset, nodeStart).trimEnd();
    if (indicators !== "") parentIndent = columnAt(text, offset + indicators.length - 1);
    else if (columnAt(text, offset) === 0 && /[^#\s]/.test(text.charAt(nodeStart)))
      parentIndent = Math.min(parentIndent, nodeStart - offset - 1);
    const start = after(PROPERTIES, text, nodeStart);
    const bracketed = /["'[{]/.test(text.charAt(start));
    let end = text[start] === "#" ? start : after(PLAIN, text, start);
    if (bracketed) {
      const value = foldValue(text, start);
      if (value === undefined) return { text: folded + text.slice(folded.length), unclosed: start };
      end = start + value.length;
      const indents = text.slice(start, end).match(/(?<=[\r\n]) *(?=[^ \r\n])/g) ?? [];
      if (indents.some(({ length }) => length <= parentIndent)) folded += text.slice(folded.length, start) + value;
    }
    offset = after(KEY_END, text, end);
    if (offset > end) {
      parentIndent = columnAt(text, nodeStart);
      continue;
    }
    offset = nextLineStart(text, end);
    // The further lines of a block scalar or of unquoted text may hold anything.
    if (!bracketed && end > start && !text.startsWith("---", start)) offset = endOfBlock(text, offset, parentIndent);
  }
  return { text: folded + text.slice(folded.length) };
}

/** The start of the first line from `offset` on that has content and is indented by at most `indent`. */
export function endOfBlock(text: string, offset: number, indent: number): number {
  for (; offset < text.length; offset = nextLineStart(text, offset)) {
    const column = text.slice(offset, lineEnd(text, offset)).search(/[^ \t]/);
    if (column >= 0 && column <= indent && text[offset + column] !== "#") break;
  }
  return offset;
}

/** The bracketed or quoted value at `start`, with spaces for its line breaks and comments. */
function foldValue(text: string, start: number): string | undefined {
  let value = "";
  let depth = 0;
  // After a key a colon is an indicator; anywhere else it starts unquoted text.
  let lastSeen = start;
  do {
    const offset = start + value.length;
    const character = text[offset];
    if (character === undefined) return undefined;
    if (character === "#") {
      value += " ".repeat(lineEnd(text, offset) - offset);
      continue;
    }
    let end = offset + 1;
    if ("[{".includes(character)) depth++;
    else if ("]}".includes(character)) depth--;
    else if (`"'`.includes(character)) end = after(QUOTED, text, offset);
    else if (character === ":" && /[,[{:]/.test(text[lastSeen]!)) end = Math.max(after(FLOW_PLAIN, text, offset), end);
    else if (/[^\s,:]/.test(character)) end = after(FLOW_PLAIN, text, offset);
    if (character.trim() !== "") lastSeen = end - 1;
    if (end === offset) return undefined;
    value += text.slice(offset, end).replace(/[\r\n]/g, " ");
  } while (depth > 0);
  return value;
}
