import { countLeading } from "../collections/search.ts";
import type { TextEdit } from "../text/edit.ts";
import { columnAt, lineStart } from "../text/lines.ts";
import type { Pair, YamlNode } from "./node.ts";
import { isPlainBlockMap } from "./reparse.ts";

/** A value in one state of a text. */
export interface Written {
  readonly text: string;
  readonly node: YamlNode | undefined;
}

/** The entries of a block map that an edit replaces, and those that take their place. */
export interface Touched {
  readonly before: readonly Pair[];
  readonly after: readonly Pair[];
}

/** All other entries have the same text in the same surroundings. Nothing if that cannot be told. */
export function touchedEntries(before: Written, after: Written, edit: TextEdit): Touched | undefined {
  if (!isPlainBlockMap(before.node) || !isPlainBlockMap(after.node)) return undefined;
  const [old, next] = [before.node.pairs, after.node.pairs];
  // An entry reaches to the next key, since blank lines may be part of its text.
  const index = countLeading(old, ({ key }) => key.start < edit.start) - 1;
  if (index < 0 || next[index]?.key.start !== old[index]!.key.start) return undefined;
  let end = index + 1;
  while (end < old.length && lineStart(before.text, old[end]!.key.start) < edit.end) end++;
  const nextEnd = next.length - (old.length - end);
  if (nextEnd <= index) return undefined;
  if (end < old.length) {
    const [was, is] = [old[end]!.key.start, next[nextEnd]!.key.start];
    const growth = after.text.length - before.text.length;
    if (is !== was + growth || columnAt(after.text, is) !== columnAt(before.text, was)) return undefined;
  }
  return { before: old.slice(index, end), after: next.slice(index, nextEnd) };
}
