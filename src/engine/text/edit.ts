export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** All offsets refer to `text` as given. Edits at one offset are applied in their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < copied || edit.end > text.length) throw new RangeError("Edits overlap or lie outside the text.");
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}
