import type { TextEdit } from "./edit.ts";

/** Both count from 1; the column is in UTF-16 units, as an editor counts. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Range {
  readonly from: Position;
  readonly to: Position;
}

const ANY_LINE_END = /\r\n?|\n/g;

/** Converts between offsets and positions in one text. */
export class LineIndex {
  readonly text: string;
  readonly #lineEnd: RegExp;
  readonly #starts: readonly number[];

  constructor(text: string, lineEnd = ANY_LINE_END, starts = startsIn(text, lineEnd, 0, Infinity)) {
    this.text = text;
    this.#lineEnd = lineEnd;
    this.#starts = starts;
  }

  /** The index of `text`, which is this one's with the edit made. */
  after({ start, end }: TextEdit, text: string): LineIndex {
    // From the line before, since the edit may join a CR and an LF.
    const [first, next] = [this.positionAt(start - 1).line - 1, this.positionAt(end).line];
    const growth = text.length - this.text.length;
    const found = startsIn(text, this.#lineEnd, this.#starts[first]!, (this.#starts[next] ?? Infinity) + growth);
    const starts = this.#starts.slice(0, first).concat(found, this.#starts.slice(next));
    for (let line = first + found.length; line < starts.length; line++) starts[line]! += growth;
    return new LineIndex(text, this.#lineEnd, starts);
  }

  positionAt(offset: number): Position {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.#starts[low]! + 1 };
  }

  offsetAt({ line, column }: Position): number {
    return Math.min((this.#starts[line - 1] ?? this.text.length) + column - 1, this.text.length);
  }

  rangeOf({ start, end }: { readonly start: number; readonly end: number }): Range {
    return { from: this.positionAt(start), to: this.positionAt(end) };
  }
}

/** The line start `from`, and those after it that lie before `to`. */
function startsIn(text: string, lineEnd: RegExp, from: number, to: number): readonly number[] {
  const starts = [from];
  const ends = new RegExp(lineEnd, "g");
  ends.lastIndex = from;
  while (ends.test(text) && ends.lastIndex < to) starts.push(ends.lastIndex);
  return starts;
}

function isLineEnd(character: string | undefined): boolean {
  return character === "\n" || character === "\r";
}

export function lineStart(text: string, offset: number): number {
  while (offset > 0 && !isLineEnd(text[offset - 1])) offset--;
  return offset;
}

/** The offset of the line's break, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  while (offset < text.length && !isLineEnd(text[offset])) offset++;
  return offset;
}

export function nextLineStart(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(end + (text.startsWith("\r\n", end) ? 2 : 1), text.length);
}

/** Counts from 0, so it is also the indentation of what starts at `offset`. */
export function columnAt(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

/** The line break that new lines in this text should use. */
export function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}
