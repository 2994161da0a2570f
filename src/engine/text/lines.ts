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
  readonly #starts = [0];

  constructor(text: string, lineEnd: RegExp = ANY_LINE_END) {
    this.text = text;
    const ends = new RegExp(lineEnd, "g");
    while (ends.test(text)) this.#starts.push(ends.lastIndex);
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
