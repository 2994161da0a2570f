import type { TextEdit } from "../text/edit.ts";
import { columnAt, lineEnd, lineStart, nextLineStart } from "../text/lines.ts";
import { type Data, isScalarData } from "./data.ts";
import type { ListNode, MapNode, Pair, ScalarNode, ScalarValue, YamlNode } from "./node.ts";
import {
  indented,
  isBlockData,
  itemLines,
  pairLines,
  type Style,
  writeFlow,
  writeKey,
  writeLines,
  writeScalar,
} from "./write.ts";

type Collection = MapNode | ListNode;

/** Where a value stands: at an index of a map or a list, or as the root. */
export type Slot = { readonly parent: Collection; readonly index: number } | undefined;

const BLANKS_AND_COMMENTS = /(?:\s|#[^\r\n]*)*/y;
const TAGS = /#[^\r\n]*|!\S*[ \t]*/g;
const TAGS_AND_ANCHORS = /#[^\r\n]*|[ \t]*[!&]\S*/g;
const FITS_BLOCK_SCALAR = /^[^\s\p{C}](?:[^\p{C}\u2028\u2029]|\n)*(?<=\S\n?)$/u;

/** The smallest text edits for one change to one written collection. It knows layout; `edit.ts` knows meaning. */
export class Splicer {
  private readonly text: string;
  private readonly style: Style;
  private readonly lineBreak: string;

  constructor(text: string, style: Style) {
    this.text = text;
    this.style = style;
    this.lineBreak = style.lineBreak;
  }

  replace(old: YamlNode, slot: Slot, data: Data): TextEdit[] {
    if (!slot) return [this.replaceRoot(old, data)];
    const { parent, index } = slot;
    const pair = parent.kind === "map" ? writtenPairs(parent)[index] : undefined;
    const lead = pair ? this.skipBlanks(pair.key.end) : parent.flow ? old.start : this.entryStart(parent, index);
    if (pair && this.text[lead] !== ":") {
      const separator = parent.flow ? "" : this.newLine(columnAt(this.text, parent.start));
      return [insertion(pair.key.end, `${separator}: ${writeFlow(data, this.style)}`)];
    }
    const staysInline = isScalarData(data) || !isBlockData(data) || (isFlow(old) && sizeOf(old) > 0);
    if (parent.flow || (staysInline && !isBlockCollection(old))) {
      const from = pair || !parent.flow ? lead + 1 : this.entryStart(parent, index);
      const space = old.start === old.end ? " " : "";
      return [
        ...this.without(TAGS, from, old.start),
        { ...rangeOf(old), text: space + keepingHeaderComment(this.text, old, this.inline(old, data, parent.flow)) },
      ];
    }
    const column = columnAt(this.text, parent.start);
    if (pair) return this.replacePairValue(old, lead + 1, column, data);
    return [
      {
        start: lead,
        end: old.end,
        text: keepingHeaderComment(this.text, old, itemLines(data, this.style).join(this.newLine(column))),
      },
    ];
  }

  addPair(map: MapNode, slot: Slot, key: ScalarValue, value: Data): TextEdit[] {
    if (sizeOf(map) === 0) return this.replace(map, slot, new Map([[key, value]]));
    const inline = `${writeKey(key, this.style, true)}: ${writeFlow(value, this.style)}`;
    // A lone pair in a flow list, as in [a: 1], has no braces yet.
    if (map.flow && this.text[map.start] !== "{")
      return [insertion(map.start, "{"), insertion(map.end, `, ${inline}}`)];
    return this.addEntry(map, sizeOf(map), pairLines(key, value, this.style), inline);
  }

  addItem(list: ListNode, slot: Slot, index: number, item: Data): TextEdit[] {
    if (sizeOf(list) === 0) return this.replace(list, slot, [item]);
    return this.addEntry(list, Math.min(index, sizeOf(list)), itemLines(item, this.style), writeFlow(item, this.style));
  }

  remove(parent: Collection, slot: Slot, index: number): TextEdit[] {
    const { text } = this;
    if (sizeOf(parent) === 1) return this.replace(parent, slot, parent.kind === "map" ? {} : []);
    const [start, end] = [this.entryStart(parent, index), entryEnd(parent, index)];
    if (parent.flow) return this.removeFromFlow(parent, index, start, end);
    // The first entry may share its line with a dash, which the next one then takes over, unless a comment is between.
    if (!this.startsLine(start)) {
      const [ownEnd, next] = [lineEnd(text, end), this.entryStart(parent, index + 1)];
      const dashEnd = lineStart(text, start) + text.slice(lineStart(text, start), start).trimEnd().length;
      return [text.slice(ownEnd, next).includes("#") ? deletion(dashEnd, ownEnd) : deletion(start, next)];
    }
    const from = this.endOfLineBefore(start);
    if (from === undefined) return [deletion(0, nextLineStart(text, end))];
    // A block scalar above needs its last line break, and would take in the blank and indented lines below.
    if (lastBlockScalar(parent, index - 1)) {
      const trailing = new RegExp(`(?:(?: {${columnAt(text, start) + 1},}#.*| *)(?:\\r\\n?|\\n|$))*`, "y");
      trailing.lastIndex = nextLineStart(text, end);
      trailing.test(text);
      return [deletion(lineStart(text, start), trailing.lastIndex)];
    }
    const leavesGap = this.followsBlankLine(start) && /^[ \t]*(?![^\r\n])/.test(text.slice(nextLineStart(text, end)));
    return [deletion((leavesGap ? this.endOfLineBefore(from) : undefined) ?? from, lineEnd(text, end))];
  }

  private replaceRoot(old: YamlNode, data: Data): TextEdit {
    const lines = writeLines(data, this.style).join(this.lineBreak);
    const { dialect, json } = this.style;
    // Without a marker, a leading brace would turn the file into JSON.
    const turnsJson = dialect.braceMeansJson && !json && /^\s*\{/.test(this.text.slice(0, old.start) + lines);
    const lead = (turnsJson ? "---" : "") + (turnsJson || columnAt(this.text, old.start) > 0 ? this.lineBreak : "");
    return { ...rangeOf(old), text: lead + lines + (old.start === old.end ? this.lineBreak : "") };
  }

  /** A comment after the key stays on the key's line. */
  private replacePairValue(old: YamlNode, afterColon: number, column: number, data: Data): TextEdit[] {
    const [head = "", ...lines] = pairLines("k", data, this.style);
    const onKeyLine = head.slice("k:".length);
    const below = indented(lines, column)
      .map((line) => this.lineBreak + line)
      .join("");
    const keyLineEnd = lineEnd(this.text, afterColon);
    const end = lineEnd(this.text, old.end);
    if (old.start > keyLineEnd) {
      const start = this.endOfLineBefore(old.start)!;
      return [
        insertion(afterColon, onKeyLine),
        ...this.without(TAGS_AND_ANCHORS, afterColon, start),
        { start, end, text: below },
      ];
    }
    return [
      { start: afterColon, end: old.end, text: keepingHeaderComment(this.text, old, onKeyLine) },
      insertion(end, below),
    ];
  }

  private inline(old: YamlNode, data: Data, inFlow: boolean): string {
    const { text, style } = this;
    if (!isScalarData(data)) {
      const spread = style.json && /[\r\n]/.test(text.trim());
      return spread ? writeLines(data, style).join(this.newLine(this.indentAt(old.start))) : writeFlow(data, style);
    }
    const quoting = old.kind === "scalar" && old.alias === undefined ? old.style : "plain";
    const wasBlock =
      quoting === "block" && /\S/.test(String(old.kind === "scalar" && old.value)) && old.end < text.length;
    if (wasBlock && typeof data === "string" && FITS_BLOCK_SCALAR.test(data)) {
      const newLine = this.newLine(this.indentAt(this.firstContentAfter(old.start)));
      const lines = data.trimEnd().split("\n");
      return (
        (data.endsWith("\n") ? "|" : "|-") + lines.map((line) => (line ? newLine + line : this.lineBreak)).join("")
      );
    }
    return writeScalar(data, style, inFlow, quoting);
  }

  private addEntry(parent: Collection, index: number, lines: readonly string[], inline: string): TextEdit[] {
    const { text } = this;
    const neighbour = this.entryStart(parent, Math.min(index, sizeOf(parent) - 1));
    const newLine = this.newLine(columnAt(text, neighbour));
    if (!parent.flow) {
      if (index === 0) return [insertion(neighbour, lines.join(newLine) + newLine)];
      const above = lastBlockScalar(parent, index - 1);
      const keepsBlankLines = above && /^.\d?\+/.test(text.slice(above.start, above.start + 3));
      const spaced = parent.kind === "map" && index > 1 && this.followsBlankLine(neighbour) && !keepsBlankLines;
      return [
        insertion(
          lineEnd(text, entryEnd(parent, index - 1)),
          (spaced ? this.lineBreak : "") + newLine + lines.join(newLine),
        ),
      ];
    }
    const onOwnLines = this.startsLine(neighbour);
    const entry = onOwnLines && this.style.json ? lines.join(newLine) : inline;
    const separator = onOwnLines ? newLine : " ";
    if (index < sizeOf(parent)) return [insertion(neighbour, `${entry},${separator}`)];
    const end = entryEnd(parent, index - 1);
    const commentEnd = end + (/^[ \t]+#[^\r\n]*/.exec(text.slice(end, lineEnd(text, end)))?.[0].length ?? 0);
    return [insertion(end, ","), insertion(onOwnLines ? commentEnd : end, separator + entry)];
  }

  private removeFromFlow(parent: Collection, index: number, start: number, end: number): TextEdit[] {
    const isLast = index === sizeOf(parent) - 1;
    const [gapStart, gapEnd] = isLast
      ? [entryEnd(parent, index - 1), start]
      : [end, this.entryStart(parent, index + 1)];
    if (!this.text.slice(gapStart, gapEnd).includes("#"))
      return [deletion(Math.min(start, gapStart), Math.max(end, gapEnd))];
    // The last entry may leave its comma behind, since JSON, which forbids that, has no comments.
    const comma = this.skipBlanks(end);
    return [deletion(start, end), ...(this.text[comma] === "," ? [deletion(comma, comma + 1)] : [])];
  }

  /** Before the entry's dash, anchor or tag. */
  private entryStart(parent: Collection, index: number): number {
    if (index === 0) return parent.flow ? this.skipBlanks(parent.start + 1) : parent.start;
    const next = this.skipBlanks(entryEnd(parent, index - 1));
    return parent.flow ? this.skipBlanks(next + 1) : next;
  }

  /** A tag would force its type on the new value, and an anchor cannot follow it. */
  private without(properties: RegExp, start: number, end: number): TextEdit[] {
    return [...this.text.slice(start, end).matchAll(properties)]
      .filter(([token]) => !token.startsWith("#"))
      .map(({ 0: token, index }) => deletion(start + index, start + index + token.length));
  }

  private skipBlanks(offset: number): number {
    BLANKS_AND_COMMENTS.lastIndex = offset;
    BLANKS_AND_COMMENTS.test(this.text);
    return BLANKS_AND_COMMENTS.lastIndex;
  }

  private firstContentAfter(offset: number): number {
    const next = nextLineStart(this.text, offset);
    return next + this.text.slice(next).search(/\S/);
  }

  private startsLine(offset: number): boolean {
    return this.text.slice(lineStart(this.text, offset), offset).trim() === "";
  }

  private indentAt(offset: number): number {
    return this.text.slice(lineStart(this.text, offset), offset + 1).search(/\S|$/);
  }

  private endOfLineBefore(offset: number): number | undefined {
    const start = lineStart(this.text, offset);
    return start === 0 ? undefined : start - (this.text.startsWith("\r\n", start - 2) && start > 1 ? 2 : 1);
  }

  private followsBlankLine(offset: number): boolean {
    const end = this.endOfLineBefore(offset);
    return end !== undefined && this.startsLine(end);
  }

  private newLine(column: number): string {
    const tabbed = this.style.json && this.text.includes("\n\t");
    return this.lineBreak + (tabbed ? "\t" : " ").repeat(column);
  }
}

export function writtenPairs(map: MapNode): readonly Pair[] {
  return map.written ?? map.pairs;
}

function sizeOf(collection: Collection): number {
  return (collection.kind === "map" ? writtenPairs(collection) : collection.items).length;
}

function entryEnd(parent: Collection, index: number): number {
  return (parent.kind === "map" ? writtenPairs(parent)[index]!.value : parent.items[index]!).end;
}

/** The block scalar that an entry ends in, if it does. */
export function lastBlockScalar(parent: Collection, index = sizeOf(parent) - 1): ScalarNode | undefined {
  const node = parent.kind === "map" ? writtenPairs(parent)[index]?.value : parent.items[index];
  if (!node || node.alias !== undefined) return undefined;
  if (node.kind !== "scalar") return lastBlockScalar(node);
  return node.style === "block" ? node : undefined;
}

/** The comment after a block scalar's `|` lies within its span, and moves to the first line of what replaces it. */
export function keepingHeaderComment(text: string, old: YamlNode, replacement: string): string {
  if (old.kind !== "scalar" || old.style !== "block") return replacement;
  const comment = /[ \t]+#.*/.exec(text.slice(old.start, Math.min(old.end, lineEnd(text, old.start))))?.[0] ?? "";
  return replacement.replace(/[\r\n]|$/, (end) => comment + end);
}

function isFlow(node: YamlNode): node is Collection {
  return node.kind !== "scalar" && node.flow;
}

export function isBlockCollection(node: YamlNode): boolean {
  return node.kind !== "scalar" && !node.flow && node.alias === undefined;
}

function rangeOf({ start, end }: YamlNode): { start: number; end: number } {
  return { start, end };
}

function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function deletion(start: number, end: number): TextEdit {
  return { start, end, text: "" };
}
