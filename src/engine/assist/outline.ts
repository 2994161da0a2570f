import { type Span, spanOf } from "../text/span.ts";
import { fieldOf, itemsOf, stringOf, type YamlNode } from "../yaml/node.ts";

export interface OutlineItem {
  readonly name: string;
  readonly detail: string;
  readonly kind: YamlNode["kind"];
  readonly at: Span;
  readonly nameAt: Span;
  readonly children: readonly OutlineItem[];
}

/** Below the second level, a level is listed only while the outline stays as small as this. */
const MAX_ITEMS = 2000;

const joined = (node: YamlNode, fields: readonly string[], separator: string): string =>
  fields.flatMap((field) => stringOf(fieldOf(node, field)) ?? []).join(separator);

function entriesOf(node: YamlNode): { name: string; key: Span; value: YamlNode }[] {
  if (node.alias !== undefined) return [];
  if (node.kind === "map") return (node.written ?? node.pairs).map(({ name, key, value }) => ({ name, key, value }));
  return itemsOf(node).flatMap((value, index) => {
    const id = ["id", "name", "package_id", "type", "kind"].map((field) => fieldOf(value, field)).find(stringOf);
    const name = stringOf(id) || joined(value, ["from", "to"], " → ") || String(index);
    return value.kind === "map" ? { name, key: value.alias === undefined ? (id ?? value) : value, value } : [];
  });
}

function depthThatFits(root: YamlNode): number {
  let [depth, count] = [0, 0];
  for (let level = [root]; level.length > 0; depth++) {
    level = level.flatMap((node) => entriesOf(node).map(({ value }) => value));
    count += level.length;
    if (depth >= 2 && count > MAX_ITEMS) break;
  }
  return depth;
}

export function outlineOf(node: YamlNode, depth = depthThatFits(node)): OutlineItem[] {
  return (depth === 0 ? [] : entriesOf(node)).map(({ name, key, value }) => ({
    name,
    detail: joined(value, ["kind", "impl", "type"], "/"),
    kind: value.kind,
    at: { file: node.file, start: Math.min(key.start, value.start), end: Math.max(key.end, value.end) },
    nameAt: spanOf(key),
    children: outlineOf(value, depth - 1),
  }));
}
