import { type Diagnostic, isSpan } from "../text/diagnostic.ts";
import { trimmed } from "../text/edit.ts";
import { columnAt, lineStart, nextLineStart } from "../text/lines.ts";
import type { MapNode, Pair, ScalarNode, YamlNode } from "./node.ts";
import type { YamlDocument } from "./read.ts";

const ANCHOR_OR_ALIAS = /(?<![^\s[{,])[&*]/;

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
  parse: (text: string) => YamlDocument,
  deepest = Infinity,
): YamlDocument | undefined {
  const { root } = base;
  if (!isPlainBlockMap(root) || base.text.slice(0, root.start).includes("%")) return undefined;
  const edit = trimmed(base.text, { start: 0, end: base.text.length, text });
  if (edit.start <= root.start) return undefined;
  const growth = text.length - base.text.length;
  const region = regionOf(base.text, root, edit, deepest);
  if (!region) return undefined;
  const { above, map, first, last, start, end } = region;
  const body = text.slice(start, end + growth);
  if (ANCHOR_OR_ALIAS.test(body) || ANCHOR_OR_ALIAS.test(base.text.slice(start, end))) return undefined;

  const keyLines = above.map(({ map: parent, index }) => keyLineOf(base.text, parent.pairs[index]!)).join("");
  const part = parse(keyLines + body);
  const inner = above.reduce<YamlNode | undefined>(
    (node) => (node?.kind === "map" && node.pairs.length === 1 ? node.pairs[0]!.value : undefined),
    part.partial,
  );
  // An error in a map's last entry has no neighbour to end at, but may have one a level up.
  if (part.diagnostics.length > 0 && map.pairs[last]!.key.start <= edit.end && above.length > 1)
    return reparse(base, text, parse, above.length - 1);
  if (!isPlainBlockMap(inner) || columnAt(part.text, inner.start) !== columnAt(base.text, map.start)) return undefined;

  const placing = new Mover(start - keyLines.length);
  const entries = inner.pairs.map((pair) => placing.pair(pair));
  const lastKey = map.pairs[last]!.key;
  // An error's effects must end within the region, as they do if the entry after the edit was read.
  const contained =
    lastKey.start > edit.end &&
    entries.at(-1)!.key.start === lastKey.start + growth &&
    entries.at(-1)!.value.end === map.pairs[last]!.value.end + growth;
  const isLocal = ({ code, message, at }: Diagnostic): boolean =>
    code === "yaml.syntax" &&
    contained &&
    !message.includes("never closed") &&
    isSpan(at) &&
    at.start >= keyLines.length;
  if (!part.diagnostics.every(isLocal)) return undefined;
  const names = new Set(entries.map(({ name }) => name));
  if (map.pairs.some(({ name }, index) => (index < first || index > last) && names.has(name))) return undefined;

  const moving = new Mover(growth, end, base.aliases.length > 0);
  const partial = above.reduceRight(
    (value, { map: parent, index }) => withEntries(parent, index, index, [{ ...parent.pairs[index]!, value }], moving),
    withEntries(map, first, last, entries, moving),
  );
  return {
    ...base,
    text,
    partial,
    root: part.root && partial,
    aliases: base.aliases.map(({ alias, anchored }) => ({
      alias: moving.node(alias),
      anchored: moving.node(anchored),
    })),
    diagnostics: part.diagnostics.map((diagnostic) => ({
      ...diagnostic,
      at: isSpan(diagnostic.at) ? placing.span(diagnostic.at) : diagnostic.at,
    })),
  };
}

function isPlainBlockMap(node: YamlNode | undefined): node is MapNode {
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
    const from = Math.max(
      pairs.findLastIndex(({ key }) => key.start <= edit.start),
      0,
    );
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
  const pairs = map.pairs.slice(0, first).concat(
    entries,
    map.pairs.slice(last + 1).map((pair) => moving.pair(pair)),
  );
  return { ...map, pairs, end: pairs.at(-1)!.value.end };
}

/** Copies nodes with their offsets moved. Those before `from`, which an alias may lead back to, stay as they are. */
class Mover {
  private readonly by: number;
  private readonly from: number;
  /** Aliases and merges share nodes, and so must their copies. */
  private readonly copies: Map<object, object> | undefined;

  constructor(by: number, from = 0, shared = false) {
    this.by = by;
    this.from = from;
    this.copies = shared ? new Map() : undefined;
  }

  span<Located extends { readonly start: number; readonly end: number }>(span: Located): Located {
    return { ...span, start: span.start + this.by, end: span.end + this.by };
  }

  pair(pair: Pair): Pair {
    if (this.by === 0 || pair.key.start < this.from) return pair;
    const copy = this.copies?.get(pair) ?? {
      name: pair.name,
      key: this.node(pair.key) as ScalarNode,
      value: this.node(pair.value),
    };
    this.copies?.set(pair, copy);
    return copy as Pair;
  }

  node(node: YamlNode): YamlNode {
    if (this.by === 0 || node.start < this.from) return node;
    const copy = this.copies?.get(node) ?? this.copy(node);
    this.copies?.set(node, copy);
    return copy as YamlNode;
  }

  /** The fields are spelt out in the composer's order, so that the engine sees objects of the same few shapes. */
  private copy(node: YamlNode): YamlNode {
    const { file, alias } = node;
    const [start, end] = [node.start + this.by, node.end + this.by];
    let copy: YamlNode;
    if (node.kind === "scalar") copy = { kind: "scalar", file, start, end, value: node.value, style: node.style };
    else if (node.kind === "list")
      copy = { kind: "list", file, start, end, items: node.items.map((item) => this.node(item)), flow: node.flow };
    else copy = { kind: "map", file, start, end, pairs: node.pairs.map((pair) => this.pair(pair)), flow: node.flow };
    if (node.kind === "map" && node.written)
      copy = { ...(copy as MapNode), written: node.written.map((pair) => this.pair(pair)) };
    return alias === undefined ? copy : { ...copy, alias };
  }
}
