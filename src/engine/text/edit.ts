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

/** Comparing whole stretches is many times as fast as comparing characters. */
const STRIDE = 1024;

/** The same edit without the characters that it would put back unchanged. */
export function trimmed(before: string, { start, end, text }: TextEdit): TextEdit {
  const most = Math.min(end - start, text.length);
  let [head, tail] = [0, 0];
  while (head + STRIDE <= most && before.slice(start + head, start + head + STRIDE) === text.slice(head, head + STRIDE))
    head += STRIDE;
  while (head < most && before.charCodeAt(start + head) === text.charCodeAt(head)) head++;
  if (head > 0 && (splitsPair(before, start + head) || splitsPair(text, head))) head--;
  while (
    tail + STRIDE <= most - head &&
    before.slice(end - tail - STRIDE, end - tail) === text.slice(-tail - STRIDE, text.length - tail)
  )
    tail += STRIDE;
  while (tail < most - head && before.charCodeAt(end - tail - 1) === text.charCodeAt(text.length - tail - 1)) tail++;
  if (tail > 0 && (splitsPair(before, end - tail) || splitsPair(text, text.length - tail))) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

function splitsPair(text: string, offset: number): boolean {
  return /^(\r\n|[\ud800-\udbff][\udc00-\udfff])$/.test(text.slice(offset - 1, offset + 1));
}
