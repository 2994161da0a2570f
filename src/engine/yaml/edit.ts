import { oncePer } from "../collections/memo.ts";
import { applyEdits, type TextEdit } from "../text/edit.ts";
import { columnAt, lineBreakOf } from "../text/lines.ts";
import type { YamlChange } from "./change.ts";
import { isScalarData } from "./data.ts";
import { nextPass } from "./edit-pass.ts";
import { childOf, nodeAt, pairsOf, type YamlNode } from "./node.ts";
import { parseYaml, type YamlDocument } from "./read.ts";
import { isBlockCollection, lastBlockScalar } from "./splice.ts";
import type { Style } from "./write.ts";

export interface Edited {
  readonly text: string;
  /** Anchors whose aliases had to be written out, so that the places that shared a changed value keep the old one. */
  readonly unshared: readonly string[];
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
  let reached: ListSpot | undefined;
  const pendingText = (): string =>
    applyEdits(document.text, clearOfComments(document.text, [...pending.values()].flat()));
  const settle = (): void => {
    if (pending.size > 0) document = parseYaml(document.file, pendingText(), document.dialect, document.json);
    pending = new Map();
    appended = { keys: new Set() };
    reached = undefined;
  };

  for (const change of changes) {
    for (let again = true; again;) {
      // Swapping one scalar for another moves no structure, so a run of such changes shares one parse.
      // So does a run of new keys for one map, or one that adds or removes a list's items from its back to its front.
      const key = change.path.at(-1);
      const continuesRun = appended.map && appended.map === extendedMap(document, change) && !appended.keys.has(key);
      const movesForward = comesBefore(listSpotOf(document, change), reached);
      if (!continuesRun && !movesForward && (pending.has(RESTRUCTURED) || !swappedScalar(document, change))) settle();
      const pass = nextPass(document, style, change, unshared);
      const swapped = swappedScalar(document, change);
      if (continuesRun) pending.get(RESTRUCTURED)!.push(...pass.edits);
      else if (movesForward) pending.get(RESTRUCTURED)!.unshift(...pass.edits);
      else pending.set(swapped?.start ?? RESTRUCTURED, [...pass.edits]);
      if (!pass.again) appended = { map: extendedMap(document, change), keys: appended.keys.add(key) };
      reached = pass.again ? undefined : listSpotOf(document, change);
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

interface ListSpot {
  readonly op: "insert" | "remove";
  readonly list: YamlNode;
  readonly index: number;
}

/** Where the change adds or removes an item, if the edits for that leave the list's other places as they are. */
function listSpotOf(document: YamlDocument, change: YamlChange): ListSpot | undefined {
  if (sharesValues(document)) return undefined;
  return change.op === "remove" ? removalOf(document, change) : insertionOf(document, change);
}

function insertionOf(document: YamlDocument, change: YamlChange): ListSpot | undefined {
  if (change.op !== "insert" || change.index === undefined) return undefined;
  const list = nodeAt(document.root, change.path);
  if (list?.kind !== "list" || list.items.length === 0 || change.index > list.items.length) return undefined;
  const isPlain = list.flow ? !document.text.slice(list.start, list.end).includes("#") : !lastBlockScalar(list);
  return isPlain && typeof change.value === "string" ? { op: "insert", list, index: change.index } : undefined;
}

/** Of an item that has a line to itself, right below that of another. */
function removalOf({ root, text }: YamlDocument, { path }: YamlChange): ListSpot | undefined {
  const [list, index] = [nodeAt(root, path.slice(0, -1)), path.at(-1)];
  if (list?.kind !== "list" || list.flow || typeof index !== "number") return undefined;
  const [above, item] = [list.items[index - 1], list.items[index]];
  if (!above || !item || lastBlockScalar(list, index - 1) || lastBlockScalar(list, index)) return undefined;
  return /^.*\r?\n *- .+$/.test(text.slice(above.end, item.end)) ? { op: "remove", list, index } : undefined;
}

function comesBefore(next: ListSpot | undefined, last: ListSpot | undefined): boolean {
  if (!next || next.list !== last?.list || next.op !== last.op) return false;
  return next.op === "insert" ? next.index <= last.index : next.index < last.index;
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
