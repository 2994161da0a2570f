import { countLeading } from "../collections/search.ts";
import { LIMITS } from "../limits.ts";
import { type Diagnostic, isSpan } from "../text/diagnostic.ts";
import { trimmed } from "../text/edit.ts";
import { columnAt, lineStart, nextLineStart } from "../text/lines.ts";
import type { Span } from "../text/span.ts";
import { Mover } from "./move.ts";
import type { MapNode, OuterAnchors, Pair, YamlNode } from "./node.ts";
import type { YamlDocument } from "./read.ts";

/** No path is empty, so this tells the nodes of the part from those that its aliases bring in. */
const PART = "";

/** The entries of one block map that an edit touches, with a neighbour on either side. */
interface Region {
  /** The maps above it, each with the index of the entry that leads on. */
  readonly above: readonly { readonly map: MapNode; readonly index: number }[];
  readonly map: MapNode;
  readonly first: number;
  readonly last: number;
  readonly start: number;
  readonly end: number;
}

/**
 * Reads an edited text by parsing only the entries around the edit, under their parents' key lines, and moving the
 * rest of a faultless `base`. Gives nothing wherever the outcome might differ from that of parsing it all.
 */
export function reparse(
  base: YamlDocument,
  text: string,
  parse: (file: string, text: string, outer: OuterAnchors) => YamlDocument,
  deepest = Infinity,
): YamlDocument | undefined {
  const { file, root } = base;
  if (!isPlainBlockMap(root) || /^[^#\n]*[%&]/m.test(base.text.slice(0, root.start))) return undefined;
  const edit = editBetween(base.text, text);
  if (edit.start <= root.start) return undefined;
  const growth = text.length - base.text.length;
  const region = regionOf(base.text, root, edit, deepest);
  if (!region) return undefined;
  const { above, map, first, last, start, end } = region;
  if (base.anchors.some(({ node }) => start <= node.start && node.start <= end)) return undefined;

  const keyLines = above.map(({ map: parent, index }) => keyLineOf(base.text, parent.pairs[index]!)).join("");
  const part = parse(PART, keyLines + text.slice(start, end + growth), (name) =>
    base.anchors.findLast((anchor) => anchor.name === name && anchor.node.start < start),
  );
  if (part.anchors.length > 0) return undefined;
  const inner = above.reduce<YamlNode | undefined>(
    (node) => (node?.kind === "map" && node.pairs.length === 1 ? node.pairs[0]!.value : undefined),
    part.partial,
  );
  // An error in a map's last entry has no neighbour to end at, but may have one a level up.
  const isOpenEnded = part.diagnostics.length > 0 && map.pairs[last]!.key.start <= edit.end;
  // So it is with a new entry that follows the map's last one, but belongs to a map above.
  if ((isOpenEnded || (part.root && !inner)) && above.length > 1) return reparse(base, text, parse, above.length - 1);
  if (!isPlainBlockMap(inner) || columnAt(part.text, inner.start) !== columnAt(base.text, map.start)) return undefined;

  const placing = new Mover({ file, by: start - keyLines.length, affects: (span) => span.file === PART });
  const entries = placing.pairs(inner.pairs);
  const lastKey = map.pairs[last]!.key;
  // An error's effects must end within the region, as they do if the entry after the edit was read.
  const contained =
    lastKey.start > edit.end &&
    entries.at(-1)!.key.start === lastKey.start + growth &&
    entries.at(-1)!.value.end === map.pairs[last]!.value.end + growth;
  // Folding takes in the whole text, and so bears on what follows from an error.
  const folded = base.folded || part.folded;
  const isLocal = ({ code, message, at }: Diagnostic): boolean =>
    code === "yaml.syntax" &&
    contained &&
    !folded &&
    !message.includes("never closed") &&
    isSpan(at) &&
    at.start >= keyLines.length;
  if (!part.diagnostics.every(isLocal)) return undefined;
  const replaced = new Set(map.pairs.slice(first, last + 1).map(({ name }) => name));
  const added = new Set(entries.map(({ name }) => name).filter((name) => !replaced.has(name)));
  if (added.size > 0 && map.pairs.some(({ name }) => added.has(name))) return undefined;

  const follows = (span: Span): boolean => span.start >= end;
  const moving = new Mover({
    file,
    by: growth,
    affects: base.anchors.some(({ node }) => follows(node)) ? follows : undefined,
  });
  const current = (anchored: YamlNode): YamlNode => (follows(anchored) ? moving.node(anchored) : anchored);
  const aliases = base.aliases
    .filter(({ alias }) => alias.start < start)
    .concat(
      part.aliases.map((use) => ({ ...use, alias: placing.node(use.alias) })),
      base.aliases
        .filter(({ alias }) => follows(alias))
        .map(({ alias, anchored, size }) => ({ alias: moving.node(alias), anchored: current(anchored), size })),
    );
  if (aliases.reduce((added, { size }) => added + size, 0) > LIMITS.aliasedNodes) return undefined;
  const partial = above.reduceRight(
    (value, { map: parent, index }) => withEntries(parent, index, index, [{ ...parent.pairs[index]!, value }], moving),
    withEntries(map, first, last, entries, moving),
  );
  return {
    ...base,
    text,
    partial,
    root: part.root && partial,
    folded,
    anchors: base.anchors.map((anchor) => ({ ...anchor, node: current(anchor.node) })),
    aliases,
    diagnostics: part.diagnostics.map((diagnostic) => ({
      ...diagnostic,
      at: isSpan(diagnostic.at) ? placing.span(diagnostic.at) : diagnostic.at,
    })),
  };
}

/** Whole lines that come or go count from the end of the line above, so that they do not touch the entry below. */
function editBetween(before: string, after: string): { start: number; end: number } {
  const { start, end, text } = trimmed(before, { start: 0, end: before.length, text: after });
  const wholeLines = before[end - 1] === "\n" && after[start + text.length - 1] === "\n";
  return wholeLines ? { start: start - 1, end: end - 1 } : { start, end };
}

export function isPlainBlockMap(node: YamlNode | undefined): node is MapNode {
  return node?.kind === "map" && !node.flow && !node.written && node.alias === undefined && node.pairs.length > 0;
}

function keyLineOf(text: string, { key }: Pair): string {
  return text.slice(lineStart(text, key.start), nextLineStart(text, key.end));
}

function regionOf(
  text: string,
  root: MapNode,
  edit: { start: number; end: number },
  deepest: number,
): Region | undefined {
  const above: Region["above"][number][] = [];
  for (let map = root, mapEnd = text.length; ;) {
    const { pairs } = map;
    const startOf = (index: number): number =>
      index < pairs.length ? lineStart(text, pairs[index]!.key.start) : mapEnd;
    const from = Math.max(countLeading(pairs, ({ key }) => key.start <= edit.start) - 1, 0);
    let to = from;
    while (to + 1 < pairs.length && startOf(to + 1) <= edit.end) to++;
    // A key that is left out, or follows a ? or a tag, does not show where its entry starts.
    const startsLine = ({ key }: Pair): boolean =>
      key.end > key.start && /^ *$/.test(text.slice(lineStart(text, key.start), key.start));
    if (!pairs.slice(Math.max(from - 1, 0), to + 3).every(startsLine)) return undefined;
    const { key, value } = pairs[from]!;
    const bare = text.slice(key.end, value.start).replace(/#.*|\s/g, "") === ":";
    if (above.length === deepest || from !== to || !isPlainBlockMap(value) || edit.start <= value.start || !bare) {
      const [first, last] = [Math.max(from - 1, 0), Math.min(to + 1, pairs.length - 1)];
      return { above, map, first, last, start: startOf(first), end: startOf(last + 1) };
    }
    above.push({ map, index: from });
    [map, mapEnd] = [value, startOf(from + 1)];
  }
}

function withEntries(map: MapNode, first: number, last: number, entries: readonly Pair[], moving: Mover): MapNode {
  const pairs = map.pairs.slice(0, first).concat(entries, moving.pairs(map.pairs.slice(last + 1)));
  return { ...map, pairs, end: pairs.at(-1)!.value.end };
}
