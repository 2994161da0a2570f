import { oncePer } from "../../engine/collections/memo.ts";
import { countLeading } from "../../engine/collections/search.ts";
import { declaresThing, describesSecret, isHarmlessWord, isSurelySecretKey } from "../../engine/text/secret-words.ts";
import type { Stretch } from "./finding.ts";
import { literalParts, shifted } from "./words.ts";

/**
 * How much to believe a key. In `settings`, whatever follows it is its value. In `prose` that must also look like a
 * credential, and in `code` it must be quoted as well, or blanking would break every script that names a token.
 */
export type TextKind = "settings" | "prose" | "code";

/** `key:`, `"key":`, `KEY=`, `["key"] =`, `key: str =` and `--key `; but not `${secret:…}`, `key == x` or `a::b`. */
const KEY =
  /(?<![\w.-]|\$\{)(?:([\w.-]+)(?:\\?["'])?\]?[ \t]*(?::[ \t]*(?:str|string)[ \t]*=|:=|=>|=(?!=)|:(?!:|\/\/))|(--[\w-]+)[ \t](?!-))[ \t]*/g;
const QUOTED =
  /"""(.*?)"""|'''(.*?)'''|"(?!"")([^"\\]*(?:\\.[^"\\]*)*)"|'(?!'')([^']*(?:''[^']*)*)'|\\"(.*?)\\"|`([^`]*)`/dy;
const TAGS_AND_ANCHORS = /(?:(?:&[\w-]+|!!\w+)(?:[ \t]+|$))*/y;
const TO_END_OF_LINE = /.*?(?=[ \t]#|$)/sy;
const TO_END_OF_ITEM = /(?:\$\{[^{}]*\}|\w+|(?![ \t]#)[^,}\]])*/y;
const ONE_WORD = /(?:(?:Bearer|Basic) )?(?:\$\{[^{}]*\}|[\w+/=.~@%!*:-]+)+/y;
const ENTRY_START = /[\s,[\]{}]*(?:-[ \t]+)*(?:["']?([\w$.-]+)["']?[ \t]*(?::(?=[\s"']|$)|[ \t]=))?[ \t]*/y;

interface Line {
  readonly text: string;
  readonly start: number;
  readonly indent: number;
}

const firstBracketOf = oncePer(({ text }: Line) => text.search(/(?<!\$)[{[]|$/));

/** Finds the values of secret keys without parsing, so it works on any text, however broken. */
export function findInLines(text: string, kind: TextKind, isSecret: (key: string) => boolean): Stretch[] {
  const scan = new LineScan(text, kind);
  scan.values(KEY, isSecret);
  // A secret that is written as an alias stands at its anchor, under any key.
  if (scan.aliases.size > 0) scan.values(/&([\w-]+)[ \t]*/g, (anchor) => scan.aliases.has(anchor));
  return scan.found.flatMap((stretch) => literalParts(text, stretch));
}

class LineScan {
  readonly found: Stretch[] = [];
  readonly aliases = new Set<string>();
  private readonly text: string;
  private readonly kind: TextKind;
  /** Most texts have no secret key, and are never split. */
  private split: readonly Line[] | undefined;
  /** Everything before this offset has been dealt with. */
  private covered = 0;

  constructor(text: string, kind: TextKind) {
    this.text = text;
    this.kind = kind;
  }

  /** `introducer` must not match across lines. */
  values(introducer: RegExp, isSecret: (key: string) => boolean): void {
    this.covered = 0;
    for (const match of this.text.matchAll(introducer)) {
      const key = match[1] ?? match[2]!;
      if (match.index < this.covered || !isSecret(key)) continue;
      const index = countLeading(this.lines, ({ start }) => start <= match.index) - 1;
      const line = this.lines[index]!;
      const column = match.index - line.start;
      const at = column + match[0].length;
      const quotedWithKey = /["']/.test(line.text[column - 1] ?? "") && !/["']/.test(match[0]);
      if (this.kind !== "settings" || match[2] || quotedWithKey) this.inSentence(key, line, at);
      else this.setting(key, index, at, firstBracketOf(line) < column, introducer === KEY ? column : line.indent);
    }
  }

  private get lines(): readonly Line[] {
    return (this.split ??= [...this.text.matchAll(/[^\r\n]+/g)]
      .map(({ 0: text, index }): Line => ({ text, start: index, indent: text.search(/\S/) }))
      .filter(({ indent }) => indent >= 0));
  }

  private inSentence(key: string, line: Line, at: number): void {
    const quoted = quotedAt(line.text, at);
    if (!quoted && this.kind === "code") return;
    const { start, end } = quoted ?? { start: at, end: endOf(ONE_WORD, line.text, at) };
    const value = line.text.slice(start, end);
    this.covered = line.start + end;
    if (!quoted && (value.length < 6 || /[([]/.test(line.text[end] ?? ""))) return;
    const random = value.length >= 8 && /\d/.test(value) && /^(Bearer |Basic )?\S+$/.test(value);
    const expression = !quoted && (line.text.endsWith(" = ", at) || /^[a-z_.]+$/i.test(value));
    // As in a pasted piece of YAML, where a bare word is a value and not a variable.
    const alone = !quoted && line.text.length === end && line.text[at - 2] !== "=" && !value.includes(".");
    if (random || (isSurelySecretKey(key) && (alone || !expression))) this.add(line, { start, end, form: "text" });
  }

  private setting(key: string, index: number, from: number, inBrackets: boolean, keyColumn: number): void {
    const line = this.lines[index]!;
    const at = endOf(TAGS_AND_ANCHORS, line.text, from);
    const first = line.text[at] ?? "#";
    if (first === "#" && line.text[at - 1] !== "=") {
      this.entries(this.linesBelow(index, keyColumn, true), key);
    } else if (first === "[" || first === "{") {
      const end = endOf(/(?:\$\{[^{}]*\}|"[^"]*"|\w+|[^\]}])*/y, line.text, at);
      const inside = { text: line.text.slice(at, end), start: line.start + at, indent: 0 };
      this.entries([inside, ...(end === line.text.length ? this.linesBelow(index, keyColumn) : [])], key, true);
    } else if (/^([|>][-+\d]*|<<-?\w+)\s*(#|$)/.test(line.text.slice(at, at + 100))) {
      this.wholeLines(
        first === "<" ? this.linesUpTo(index, /\w+/.exec(line.text.slice(at))![0]) : this.linesBelow(index, keyColumn),
      );
    } else if (/^("""|''')/.test(line.text.slice(at, at + 3)) && !quotedAt(line.text, at)) {
      this.add(line, { start: at + 3, end: line.text.length, form: "text" });
      this.wholeLines(this.linesUpTo(index, line.text.slice(at, at + 3)));
    } else if (this.value(key, line, at, inBrackets) && !inBrackets) {
      // A line that is merely indented too far, which is how files break, is an entry of its own.
      this.wholeLines(
        this.linesBelow(index, keyColumn).filter(({ text }) => !/^\s*(#|[\w"'-]+(:\s|:$|\s=))/.test(text)),
      );
    }
  }

  /** True if the value can go on in the next line. */
  private value(key: string, line: Line, at: number, inBrackets: boolean): boolean {
    const quoted = quotedAt(line.text, at);
    if (quoted) {
      this.add(line, quoted);
      return false;
    }
    const unclosed = /["']/.test(line.text[at] ?? "");
    const end = unclosed ? line.text.length : endOf(inBrackets ? TO_END_OF_ITEM : TO_END_OF_LINE, line.text, at);
    const written = line.text.slice(at, end).trimEnd();
    this.covered = line.start + end;
    if (isHarmlessWord(key, written.replace(/,$/, ""))) return false;
    if (/^\*[\w-]+$/.test(written)) this.aliases.add(written.slice(1));
    this.add(line, { start: at, end: at + written.length, form: "value" });
    return true;
  }

  /** The items and entries of a list or a map under a secret key. */
  private entries(lines: readonly Line[], key: string, inBrackets = false): void {
    const names = lines.map(({ text }) => matchAt(ENTRY_START, text, 0)![1] ?? "");
    if (names.some(declaresThing)) return;
    for (const line of lines) {
      for (let at = 0; at < line.text.length; at = Math.max(at + 1, this.covered - line.start)) {
        const [prefix, name = ""] = matchAt(ENTRY_START, line.text, at)!;
        at += prefix.length;
        if (at === line.text.length || line.text[at] === "#") break;
        const before = this.found.length;
        this.value(key, line, at, inBrackets);
        const [added] = this.found.slice(before);
        if (added && describesSecret(name, line.text.slice(added.start - line.start, added.end - line.start)))
          this.found.pop();
        if (!inBrackets) break;
        if (added?.form === "text") this.covered++; // Past the closing quote.
      }
    }
    const last = lines.at(-1);
    if (last) this.covered = last.start + last.text.length;
  }

  private wholeLines(lines: readonly Line[]): void {
    for (const line of lines) this.add(line, { start: line.indent, end: line.text.length, form: "text" });
  }

  /** The lines that are indented under a key. A list may stand at its key's own column. */
  private linesBelow(index: number, column: number, orList = false): Line[] {
    const belongs = ({ text, indent }: Line): boolean =>
      indent > column || (orList && indent === column && text.startsWith("- ", indent));
    let end = index + 1;
    while (end < this.lines.length && belongs(this.lines[end]!)) end++;
    return this.lines.slice(index + 1, end);
  }

  /** The rest of a here-document or of triple quotes, up to its closing mark. */
  private linesUpTo(index: number, mark: string): Line[] {
    let end = index + 1;
    while (end < this.lines.length && !this.lines[end]!.text.includes(mark)) end++;
    const last = this.lines[end];
    const closing = last ? [{ ...last, text: last.text.slice(0, last.text.indexOf(mark)) }] : [];
    return [...this.lines.slice(index + 1, end), ...closing];
  }

  private add(line: Line, stretch: Stretch): void {
    this.found.push(...shifted([stretch], line.start));
    this.covered = line.start + stretch.end;
  }
}

function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

function endOf(sticky: RegExp, text: string, at: number): number {
  return at + (matchAt(sticky, text, at)?.[0].length ?? 0);
}

/** What is between the quotes that open at an offset, if they close on this line. */
function quotedAt(text: string, at: number): Stretch | undefined {
  const inner = matchAt(QUOTED, text, at)?.indices?.findLast((range) => range !== undefined);
  return inner && { start: inner[0], end: inner[1], form: "text" };
}
