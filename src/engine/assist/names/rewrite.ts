import { groupBy } from "../../collections/group.ts";
import type { FileTree } from "../../files/tree.ts";
import { applyEdits, type TextEdit } from "../../text/edit.ts";
import { lineStart } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import { toData } from "../../yaml/data.ts";
import { styleOf } from "../../yaml/edit.ts";
import { pairsOf, visitNodes } from "../../yaml/node.ts";
import { type Style, writeFlow, writeScalar } from "../../yaml/write.ts";
import type { Reading } from "../reading.ts";
import type { Mention } from "./mentions.ts";

/** A mention, and what is to stand in place of its name. */
export type Rewrite = Mention & { readonly text: string };

/** Also for a broken text. */
export function styleFor({ document }: Reading): Style {
  return styleOf({ ...document, root: document.partial });
}

/** Edits a file where it really is, so that a link to it stays a link. */
export function withEdits(tree: FileTree, file: string, edits: readonly TextEdit[]): FileTree {
  return tree.withText(tree.realPath(file)!, applyEdits(tree.text(file)!, edits));
}

/** Changes the names and nothing else: a place that only shares a value through an alias keeps the old one. */
export function rewritten(tree: FileTree, rewrites: readonly Rewrite[]): FileTree {
  const byFile = groupBy(rewrites, ({ at }) => tree.realPath(at.file)!);
  return [...byFile].reduce((changed, [file, own]) => withEdits(changed, file, editsFor(own)), tree);
}

function editsFor(rewrites: readonly Rewrite[]): TextEdit[] {
  const { reading } = rewrites[0]!;
  const style = styleFor(reading);
  const byScalar = groupBy(rewrites, ({ scalar }) => String(scalar.start));
  const isRewritten = ({ start }: Span): boolean => byScalar.has(String(start));
  const sharing = reading.document.aliases.filter(
    ({ anchored }) => anchored.kind === "scalar" && isRewritten(anchored),
  );
  const following = new Set(sharing.map(({ alias }) => String(alias.start)));
  return [
    ...[...byScalar].flatMap(([start, own]) => (following.has(start) ? [] : scalarEdits(own, style))),
    ...sharing
      .filter(({ alias }) => !isRewritten(alias))
      .map(({ alias }) => ({ start: alias.start, end: alias.end, text: writeFlow(toData(alias), style) })),
  ];
}

function scalarEdits(rewrites: readonly Rewrite[], style: Style): TextEdit[] {
  const { scalar, value, inFlow, embedded, reading } = rewrites[0]!;
  const distinct = [...new Map(rewrites.map((each) => [each.part[0], each])).values()];
  const isVerbatim = ({ at, part }: Rewrite): boolean =>
    reading.document.text.slice(at.start, at.end) === value.slice(...part);
  if ((embedded ?? scalar.style === "block") && distinct.every(isVerbatim))
    return distinct.map(({ at, text }) => ({ start: at.start, end: at.end, text }));
  const changed = applyEdits(
    value,
    distinct.map(({ part: [start, end], text }) => ({ start, end, text })),
  );
  return [{ start: scalar.start, end: scalar.end, text: writeScalar(changed, style, inFlow, scalar.style) }];
}

/** Where a broken file has the word in a part that could not be read, and so may refer to it unseen. */
export function unreadUseOf({ file, document }: Reading, word: string): Span | undefined {
  const { root, partial, text } = document;
  if (root) return undefined;
  const isRead = new Uint8Array(text.length);
  if (partial) {
    visitNodes(partial, (node) => {
      for (const { start, end } of node.kind === "scalar" ? [node] : pairsOf(node).map(({ key }) => key))
        isRead.fill(1, start, end);
    });
  }
  for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
    const end = start + word.length;
    const inLongerWord = /\w/.test(text.charAt(start - 1) + text.charAt(end));
    if (!isRead[start] && !inLongerWord && !/(^|\s)#/.test(text.slice(lineStart(text, start), start)))
      return { file, start, end };
  }
  return undefined;
}
