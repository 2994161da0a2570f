import { applyEdits, type TextEdit } from "../text/edit.ts";
import { columnAt, lineBreakOf } from "../text/lines.ts";
import { type Data, isScalarData, toData } from "./data.ts";
import { childOf, type MapNode, type NodePath, nodeAt, pairsOf, type YamlNode } from "./node.ts";
import { isMergePair } from "./pairs.ts";
import { parseYaml, type YamlDocument } from "./read.ts";
import {
  isBlockCollection,
  keepingHeaderComment,
  lastBlockScalar,
  type Slot,
  Splicer,
  writtenPairs,
} from "./splice.ts";
import { pairLines, type Style, writeFlow, writeKey } from "./write.ts";
import { oncePer } from "../collections/memo.ts";

/** `set` and `insert` make the maps and the list on their way. `remove` and `rename` pass over what is not there. */
export type YamlChange =
  | { readonly op: "set"; readonly path: NodePath; readonly value: Data }
  | { readonly op: "insert"; readonly path: NodePath; readonly value: Data; readonly index?: number }
  | { readonly op: "remove"; readonly path: NodePath }
  | { readonly op: "rename"; readonly path: NodePath; readonly name: string };

export interface Edited {
  readonly text: string;
  /** Anchors whose aliases had to be written out, so that the places that shared a changed value keep the old one. */
  readonly unshared: readonly string[];
}

/** The edits of one pass, and whether the change needs another pass over their result. */
interface Pass {
  readonly edits: readonly TextEdit[];
  readonly again?: boolean;
}

/** Pending edits are filed under the offset of the scalar that they swap, or else under this. */
const RESTRUCTURED = -1;

/** Applies each change in turn by splicing, in the file's own style. The document must be readable. */
export function editYaml(original: YamlDocument, changes: readonly YamlChange[]): Edited {
  const style = styleOf(original);
  const unshared = new Set<string>();
  let document = original;
  let pending = new Map<number, TextEdit[]>();
  let appended: { map?: YamlNode; keys: Set<unknown> } = { keys: new Set() };
  let inserted: Insertion | undefined;
  const pendingText = (): string =>
    applyEdits(document.text, clearOfComments(document.text, [...pending.values()].flat()));
  const settle = (): void => {
    if (pending.size > 0) document = parseYaml(document.file, pendingText(), document.dialect, document.json);
    pending = new Map();
    appended = { keys: new Set() };
    inserted = undefined;
  };

  for (const change of changes) {
    for (let again = true; again;) {
      // Swapping one scalar for another moves no structure, so a run of such changes shares one parse.
      // So does a run of new keys for one map, or of new items for one list that goes from its back to its front.
      const key = change.path.at(-1);
      const continuesRun = appended.map && appended.map === extendedMap(document, change) && !appended.keys.has(key);
      const movesForward = comesBefore(insertionOf(document, change), inserted);
      if (!continuesRun && !movesForward && (pending.has(RESTRUCTURED) || !swappedScalar(document, change))) settle();
      const pass = keepingLastScalar(document, style, nextPass(document, style, change, unshared));
      const swapped = swappedScalar(document, change);
      if (continuesRun) pending.get(RESTRUCTURED)!.push(...pass.edits);
      else if (movesForward) pending.get(RESTRUCTURED)!.unshift(...pass.edits);
      else pending.set(swapped?.start ?? RESTRUCTURED, [...pass.edits]);
      if (!pass.again) appended = { map: extendedMap(document, change), keys: appended.keys.add(key) };
      inserted = pass.again ? undefined : insertionOf(document, change);
      again = pass.again ?? false;
    }
  }
  return { text: pendingText(), unshared: [...unshared] };
}

/** A comment may touch a quote or a bracket, but would become part of unquoted text. */
function clearOfComments(text: string, edits: readonly TextEdit[]): TextEdit[] {
  const touched = edits.map(({ end }) => end).filter((end) => text[end] === "#" && /\S/.test(text[end - 1] ?? ""));
  return edits.concat([...new Set(touched)].map((end) => ({ start: end, end, text: " " })));
}

const sharesValues = oncePer(({ aliases, text }: YamlDocument) => aliases.length > 0 || text.includes("<<"));

function swappedScalar(document: YamlDocument, change: YamlChange): YamlNode | undefined {
  if (change.op !== "set" || !isScalarData(change.value) || sharesValues(document)) return undefined;
  const old = nodeAt(document.root, change.path);
  return old?.kind === "scalar" ? old : undefined;
}

/** The block map that the change adds a key to. */
function extendedMap(document: YamlDocument, { op, path }: YamlChange): YamlNode | undefined {
  const [map, key] = [nodeAt(document.root, path.slice(0, -1)), path.at(-1)];
  const isNewKey = op === "set" && typeof key === "string" && map?.kind === "map" && !childOf(map, key);
  return isNewKey && isBlockCollection(map) && !sharesValues(document) ? map : undefined;
}

interface Insertion {
  readonly list: YamlNode;
  readonly index: number;
}

/** Where the change adds an item, if the edits for that leave the list's other places as they are. */
function insertionOf(document: YamlDocument, change: YamlChange): Insertion | undefined {
  if (change.op !== "insert" || change.index === undefined || sharesValues(document)) return undefined;
  const list = nodeAt(document.root, change.path);
  if (list?.kind !== "list" || list.items.length === 0 || change.index > list.items.length) return undefined;
  const isPlain = list.flow ? !document.text.slice(list.start, list.end).includes("#") : !lastBlockScalar(list);
  return isPlain && typeof change.value === "string" ? { list, index: change.index } : undefined;
}

function comesBefore(next: Insertion | undefined, last: Insertion | undefined): boolean {
  return next !== undefined && next.list === last?.list && next.index <= last.index;
}

/** A block scalar that ends the file with no line break would gain one from text added after it, so it is quoted first. */
function keepingLastScalar({ root, text, dialect }: YamlDocument, style: Style, pass: Pass): Pass {
  const last = root && root.kind !== "scalar" && dialect.libyamlScanner ? lastBlockScalar(root) : undefined;
  if (!last) return pass;
  const { start, end, value } = last;
  const atRisk =
    end === text.length &&
    !/^[|>]\d?-/.test(text.slice(start, start + 3)) &&
    pass.edits.some((edit) => edit.start === end && edit.text !== "") &&
    !pass.edits.some((edit) => edit.start <= start && edit.end >= end);
  return atRisk
    ? { edits: [{ start, end, text: keepingHeaderComment(text, last, writeFlow(value, style)) }], again: true }
    : pass;
}

function nextPass(document: YamlDocument, style: Style, change: YamlChange, unshared: Set<string>): Pass {
  if (!document.root) throw new TypeError(`${document.file} cannot be edited while it has errors.`);
  const trail: { node: YamlNode; slot: Slot }[] = [{ node: document.root, slot: undefined }];
  for (const step of change.path) {
    const parent = trail.at(-1)!.node;
    const node = childOf(parent, step);
    if (!node || parent.kind === "scalar") break;
    const index = parent.kind === "map" ? writtenPairs(parent).findIndex(({ value }) => value === node) : Number(step);
    trail.push({ node, slot: { parent, index } });
  }
  const missing = change.path.slice(trail.length - 1);
  const { node, slot } = trail.at(-1)!;
  if (missing.length > 0 && (change.op === "remove" || change.op === "rename")) return { edits: [] };
  if (missing.length === 0 && change.op === "set" && node.kind === "scalar" && Object.is(node.value, change.value))
    return { edits: [] };

  const splicer = new Splicer(document.text, style);
  const replacesNode = missing.length === 0 && (change.op === "set" || change.op === "remove");
  const entered = (replacesNode || change.op === "rename" ? trail.slice(0, -1) : trail).map((each) => each.node);

  for (const [depth, each] of entered.entries()) {
    if (each.alias !== undefined)
      return { edits: splicer.replace(each, trail[depth]!.slot, toData(each)), again: true };
    if (each.kind !== "map") continue;
    const merge = writtenPairs(each).findIndex((pair) => isMergePair(pair, style.dialect));
    const next = trail[depth + 1];
    if (merge < 0 || !next || (next.slot!.index >= 0 && (change.op === "set" || depth + 1 < entered.length))) continue;
    if (style.dialect.mergeKey === "defaults" && (change.op === "set" || depth + 1 < entered.length)) {
      const { key } = each.pairs.find(({ value }) => value === next.node)!;
      return { edits: splicer.addPair(each, trail[depth]!.slot, key.value, toData(next.node)), again: true };
    }
    const inherited = aliasesOfChanged(document, entered, writtenPairs(each)[merge]!.value);
    if (inherited.length === 0)
      return { edits: writeOutMerge(document, style, each, merge, trail[depth]!.slot), again: true };
    return writeOut(inherited, style, unshared);
  }
  const sharers = aliasesOfChanged(document, entered, replacesNode ? node : undefined);
  if (sharers.length > 0) return writeOut(sharers, style, unshared);

  if (change.op === "rename") {
    if (slot?.parent.kind !== "map") return { edits: [] };
    const { start, end } = writtenPairs(slot.parent)[slot.index]!.key;
    return { edits: [{ start, end, text: writeKey(change.name, style, slot.parent.flow) }] };
  }
  if (change.op === "remove") {
    if (!slot) return { edits: [] };
    // An earlier duplicate of the key would take its place.
    const again = slot.parent.kind === "map" && slot.parent.written !== undefined;
    return { edits: splicer.remove(slot.parent, trail.at(-2)!.slot, slot.index), again };
  }
  if (change.op === "insert" && missing.length === 0 && node.kind === "list") {
    return { edits: splicer.addItem(node, slot, change.index ?? Infinity, change.value) };
  }
  const [first, ...rest] = missing;
  const value = change.op === "insert" ? [change.value] : change.value;
  if (typeof first === "string" && node.kind === "map")
    return { edits: splicer.addPair(node, slot, first, nested(rest, value)) };
  if (typeof first === "number" && node.kind === "list")
    return { edits: splicer.addItem(node, slot, first, nested(rest, value)) };
  return { edits: splicer.replace(node, slot, nested(missing, value)) };
}

function nested(path: NodePath, value: Data): Data {
  return path.reduceRight<Data>(
    (inner, step) => (typeof step === "number" ? [inner] : new Map([[step, inner]])),
    value,
  );
}

/** The aliases that would change along with the `entered` collections, or lose their anchor along with `dropped`. */
function aliasesOfChanged({ aliases }: YamlDocument, entered: readonly YamlNode[], dropped?: YamlNode): YamlNode[] {
  const isDropped = ({ start, end }: YamlNode): boolean =>
    dropped !== undefined && start >= dropped.start && end <= dropped.end;
  return aliases
    .filter(({ alias, anchored }) => (entered.includes(anchored) || isDropped(anchored)) && !isDropped(alias))
    .map(({ alias }) => alias);
}

function writeOut(aliases: readonly YamlNode[], style: Style, unshared: Set<string>): Pass {
  for (const { alias } of aliases) unshared.add(alias!);
  return {
    edits: aliases.map((alias) => ({ start: alias.start, end: alias.end, text: writeFlow(toData(alias), style) })),
    again: true,
  };
}

/** Replaces one `<<` pair with the pairs that it supplies. */
function writeOutMerge({ text }: YamlDocument, style: Style, map: MapNode, index: number, slot: Slot): TextEdit[] {
  const { key, value } = writtenPairs(map)[index]!;
  const offered = new Set((value.kind === "list" ? value.items : [value]).flatMap(pairsOf));
  const supplied = map.pairs.filter((pair) => offered.has(pair));
  if (supplied.length === 0) return new Splicer(text, style).remove(map, slot, index);
  const written = map.flow
    ? writeFlow(toData({ ...map, pairs: supplied }), style).slice(1, -1)
    : supplied
        .flatMap((pair) => pairLines(pair.key.value, toData(pair.value), style))
        .join(style.lineBreak + " ".repeat(columnAt(text, map.start)));
  return [{ start: key.start, end: value.end, text: written }];
}

/** Takes the indentation from the first nested map and the first nested list. */
export function styleOf({ root, text, dialect, json: strict }: YamlDocument): Style {
  const json = strict || /^\s*\{\s*"/.test(text);
  const found: { map?: number; list?: number } = {};
  const look = (node: YamlNode | undefined): void => {
    for (const { key, value } of node?.alias === undefined ? pairsOf(node) : []) {
      if (found.map !== undefined && found.list !== undefined) return;
      if (value.kind !== "scalar" && isBlockCollection(value)) {
        found[value.kind] ??= columnAt(text, value.start) - columnAt(text, key.start);
      }
      look(value);
    }
  };
  look(root);
  const indent = (json ? /\n( +)"/.exec(text)?.[1]?.length : Math.max(found.map ?? 0, 0)) || 2;
  return { dialect, json, indent, listIndent: Math.max(found.list ?? indent, 0), lineBreak: lineBreakOf(text) };
}
