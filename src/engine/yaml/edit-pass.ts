import type { TextEdit } from "../text/edit.ts";
import { columnAt } from "../text/lines.ts";
import type { YamlChange } from "./change.ts";
import { type Data, toData } from "./data.ts";
import { childOf, type MapNode, type NodePath, pairsOf, type YamlNode } from "./node.ts";
import { isMergePair } from "./pairs.ts";
import type { YamlDocument } from "./read.ts";
import { keepingHeaderComment, lastBlockScalar, type Slot, Splicer, writtenPairs } from "./splice.ts";
import { pairLines, type Style, writeFlow, writeKey } from "./write.ts";

/** The edits of one pass, and whether the change needs another pass over their result. */
interface Pass {
  readonly edits: readonly TextEdit[];
  readonly again?: boolean;
}

/** A node on a change's path, and its place in its parent. */
interface Stop {
  readonly node: YamlNode;
  readonly slot: Slot;
}

/** The next edits towards one change. Adds to `unshared` the anchors whose aliases it writes out. */
export function nextPass(document: YamlDocument, style: Style, change: YamlChange, unshared: Set<string>): Pass {
  const trail = trailOf(document, change.path);
  if (changesNothing(trail, change)) return { edits: [] };
  const pass = unsharingPass(document, style, trail, change, unshared) ?? changingPass(document, style, trail, change);
  return keepingLastScalar(document, style, pass);
}

/** From the root along the path, as far as the document has it. */
function trailOf({ root, file }: YamlDocument, path: NodePath): Stop[] {
  if (!root) throw new TypeError(`${file} cannot be edited while it has errors.`);
  const trail: Stop[] = [{ node: root, slot: undefined }];
  for (const step of path) {
    const parent = trail.at(-1)!.node;
    const node = childOf(parent, step);
    if (!node || parent.kind === "scalar") break;
    const index = parent.kind === "map" ? writtenPairs(parent).findIndex(({ value }) => value === node) : Number(step);
    trail.push({ node, slot: { parent, index } });
  }
  return trail;
}

/** The end of the change's path that the document lacks. */
function missingSteps(trail: readonly Stop[], { path }: YamlChange): NodePath {
  return path.slice(trail.length - 1);
}

function changesNothing(trail: readonly Stop[], change: YamlChange): boolean {
  if (missingSteps(trail, change).length > 0) return change.op === "remove" || change.op === "rename";
  const { node } = trail.at(-1)!;
  return change.op === "set" && node.kind === "scalar" && Object.is(node.value, change.value);
}

/** Writes out an alias or a merge through which the change would reach other places too. Nothing if there is none. */
function unsharingPass(
  document: YamlDocument,
  style: Style,
  trail: readonly Stop[],
  change: YamlChange,
  unshared: Set<string>,
): Pass | undefined {
  const splicer = new Splicer(document.text, style);
  const replacesNode = missingSteps(trail, change).length === 0 && (change.op === "set" || change.op === "remove");
  const entered = (replacesNode || change.op === "rename" ? trail.slice(0, -1) : trail).map(({ node }) => node);

  for (const [depth, each] of entered.entries()) {
    const [{ slot }, next] = [trail[depth]!, trail[depth + 1]];
    if (each.alias !== undefined) return { edits: splicer.replace(each, slot, toData(each)), again: true };
    if (each.kind !== "map") continue;
    const merge = writtenPairs(each).findIndex((pair) => isMergePair(pair, style.dialect));
    const keepsKey = change.op === "set" || depth + 1 < entered.length;
    if (merge < 0 || !next || (next.slot!.index >= 0 && keepsKey)) continue;
    if (style.dialect.mergeKey === "defaults" && keepsKey) {
      const { key } = each.pairs.find(({ value }) => value === next.node)!;
      return { edits: splicer.addPair(each, slot, key.value, toData(next.node)), again: true };
    }
    const inherited = aliasesOfChanged(document, entered, writtenPairs(each)[merge]!.value);
    if (inherited.length === 0) return { edits: writeOutMerge(document, style, each, merge, slot), again: true };
    return writeOut(inherited, style, unshared);
  }
  const sharers = aliasesOfChanged(document, entered, replacesNode ? trail.at(-1)!.node : undefined);
  return sharers.length > 0 ? writeOut(sharers, style, unshared) : undefined;
}

/** The change itself, once nothing on its trail is shared. */
function changingPass({ text }: YamlDocument, style: Style, trail: readonly Stop[], change: YamlChange): Pass {
  const splicer = new Splicer(text, style);
  const missing = missingSteps(trail, change);
  const { node, slot } = trail.at(-1)!;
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
