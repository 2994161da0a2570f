import { diffLines } from "diff";
import type { TextEdit } from "./edit.ts";

/** Past this many changed lines the search is slow, and one large edit serves as well. */
const MAX_CHANGED_LINES = 400;

/** Small edits that turn one text into the other. None splits a CRLF or a surrogate pair. */
export function editsBetween(before: string, after: string): TextEdit[] {
  const whole = trimmed(before, { start: 0, end: before.length, text: after });
  const parts = diffLines(before.slice(whole.start, whole.end), whole.text, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [whole];
  const edits: TextEdit[] = [];
  let offset = whole.start;
  for (const { added, removed, value } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const open = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: open?.start ?? offset, end, text: (open?.text ?? "") + (added ? value : "") });
    }
    offset = end;
  }
  return edits.map((edit) => trimmed(before, edit));
}

/** The same edit without the characters that it would put back unchanged. */
export function trimmed(before: string, { start, end, text }: TextEdit): TextEdit {
  const most = Math.min(end - start, text.length);
  let [head, tail] = [0, 0];
  while (head < most && before.charCodeAt(start + head) === text.charCodeAt(head)) head++;
  if (head > 0 && (splitsPair(before, start + head) || splitsPair(text, head))) head--;
  while (tail < most - head && before.charCodeAt(end - tail - 1) === text.charCodeAt(text.length - tail - 1)) tail++;
  if (tail > 0 && (splitsPair(before, end - tail) || splitsPair(text, text.length - tail))) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

function splitsPair(text: string, offset: number): boolean {
  return /^(\r\n|[\ud800-\udbff][\udc00-\udfff])$/.test(text.slice(offset - 1, offset + 1));
}
