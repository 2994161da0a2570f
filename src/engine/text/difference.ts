import { diffLines } from "diff";
import { type TextEdit, trimmed } from "./edit.ts";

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
