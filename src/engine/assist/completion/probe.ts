import { lineEnd, lineStart } from "../../text/lines.ts";
import { type ScalarNode, stringOf } from "../../yaml/node.ts";
import { type Reading, withText } from "../reading.ts";
import { type Spot, spotAt } from "../spot.ts";

// A half-typed line is rarely YAML. So the word at the cursor is swapped for a marker that makes it so, and the
// marker is looked up in the mended text. Of a large file, only the entries around it are parsed again.

export const MARKER = "\uE00A";

/** The scalar that is being typed, quotes included. */
export interface Word {
  readonly start: number;
  readonly end: number;
  readonly style: ScalarNode["style"];
  readonly inFlow: boolean;
  readonly isValue: boolean;
  /** Whether it is a key that has its colon already. */
  readonly hasColon: boolean;
  /** What would close the brackets that its line leaves open. */
  readonly closers: string;
}

export interface Probe {
  readonly word: Word;
  /** The marker, in the mended text. */
  readonly spot: Spot & { readonly onKey: boolean };
  /** What an entry needs around it here: a list's dash, or a comma. */
  readonly before: string;
  readonly after: string;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?`;
const BLOCK_SCALAR = new RegExp(String.raw`${QUOTED}|(?![\s#])(?:\$\{[^}\s]*|[^\s:]|:(?=\S)| +(?=[^\s#:]))*|`, "y");
const FLOW_SCALAR = new RegExp(
  String.raw`${QUOTED}|(?![\s#])(?:\$\{[^}\s,]*\}?|[^\s:,[\]{}]|:(?=[^\s,[\]{}])| +(?=[^\s#:,[\]{}]))*|`,
  "y",
);
const BLOCK_PUNCTUATION = /\s+|[[{:]|-(?=\s)|[&!]\S*/y;
const FLOW_PUNCTUATION = /\s+|[[\]{}:,]|[&!]\S*/y;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** Nothing in a comment. */
function wordAt(text: string, offset: number): Word | undefined {
  const first = lineStart(text, offset);
  const [line, cursor] = [text.slice(first, lineEnd(text, offset)), offset - first];
  const previous = text.slice(Math.max(first - 200, 0), first).replace(/(^|\s)#.*/g, "");
  const continuesFlow = /^\s*[{[]/.test(text) || /[[{,]\s*$/.test(previous);
  const open: string[] = [];
  let word: Omit<Word, "closers"> | undefined;
  let afterColon = false;
  for (let index = 0; index < line.length || !word;) {
    const inFlow = continuesFlow || open.length > 0;
    const reached = !word && index >= cursor;
    if (!reached && line[index] === "#") break;
    const mark = reached ? undefined : matchAt(inFlow ? FLOW_PUNCTUATION : BLOCK_PUNCTUATION, line, index);
    if (mark !== undefined) {
      if (mark === "[" || mark === "{") open.push(mark === "[" ? "]" : "}");
      if (mark === "]" || mark === "}") open.pop();
      if (/^[[\]{}:,]/.test(mark)) afterColon = mark === ":";
      index = word ? index + mark.length : Math.min(index + mark.length, cursor);
      continue;
    }
    const end = index + matchAt(inFlow ? FLOW_SCALAR : BLOCK_SCALAR, line, index)!.length;
    if (!word && end >= cursor) {
      const style = line[index] === '"' ? "double" : line[index] === "'" ? "single" : "plain";
      const hasColon = !afterColon && /^\s*:/.test(line.slice(end));
      const isValue = afterColon || (open.at(-1) === "]" && !hasColon);
      word = { start: first + index, end: first + end, style, inFlow, isValue, hasColon };
      index = end;
    } else index = Math.max(end, index + 1);
  }
  return word && { ...word, closers: open.reverse().join("") };
}

/** The spot at a stretch of the text once `patch` stands there, with the line's open brackets closed or not. */
function patched(reading: Reading, start: number, end: number, patch: string, closers = ""): Probe["spot"] | undefined {
  const { text } = reading.document;
  const last = lineEnd(text, end);
  const mended = text.slice(0, start) + patch + text.slice(end, last) + closers + text.slice(last);
  const spot = spotAt(withText(reading, mended), start + patch.indexOf(MARKER));
  const found = spot && (spot.onKey ? String(spot.path.at(-1)) : stringOf(spot.node));
  return found?.includes(MARKER) ? spot : undefined;
}

export function probeWord(reading: Reading, offset: number): Probe | undefined {
  const { text } = reading.document;
  const word = wordAt(text, offset);
  if (!word || (word.isValue && !word.inFlow && text[word.start - 1] === ":")) return undefined;
  const marker = word.isValue || word.hasColon ? `"${MARKER}"` : `"${MARKER}": 0`;
  const comma = word.inFlow && matchAt(/\s*[^\s,\]}:#]/y, text, word.end) ? "," : "";
  const attempts: Partial<Record<"closers" | "lead" | "before" | "after", string>>[] = [
    ...(word.closers ? [{ closers: word.closers }] : []),
    { after: comma },
    ...(word.isValue ? [] : [word.inFlow ? { lead: ",", after: comma } : { before: "- " }]),
  ];
  for (const attempt of attempts) {
    const { closers, lead = "", before = "", after = "" } = attempt;
    const spot = patched(reading, word.start, word.end, lead + before + marker + after, closers);
    if (spot && (spot.onKey || stringOf(spot.node) === MARKER)) return { word, spot, before, after };
  }
  return undefined;
}

/** The `${…}` that is being typed, and the text that it is in. */
export function probeReference(
  reading: Reading,
  offset: number,
): { start: number; end: number; spot: Spot } | undefined {
  const { text } = reading.document;
  const typed = /(?<!\\)\$(\{[^\s}]*)?$/.exec(text.slice(lineStart(text, offset), offset));
  if (!typed) return undefined;
  const start = offset - typed[0].length;
  const end = offset + (typed[1] ? (matchAt(/[\w.:/-]*\}/y, text, offset)?.length ?? 0) : 0);
  const closers = wordAt(text, offset)?.closers;
  const spot =
    patched(reading, start, end, MARKER) ?? (closers ? patched(reading, start, end, MARKER, closers) : undefined);
  return spot && !spot.onKey ? { start, end, spot } : undefined;
}
