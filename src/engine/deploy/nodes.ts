import type { Span } from "../text/span.ts";
import type { ListNode, MapNode, Pair, YamlNode } from "../yaml/node.ts";

export function emptyMapAt({ file, start, end }: Span): MapNode {
  return { kind: "map", file, start, end, pairs: [], flow: true };
}

/** Like `map`, but gives back the same array if nothing changed. */
function mapSharing<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  let changed: Item[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = change(items[index]!);
    if (item !== items[index]) (changed ??= [...items])[index] = item;
  }
  return changed ?? items;
}

export function withPairs(node: MapNode, change: (pair: Pair) => Pair): MapNode {
  const pairs = mapSharing(node.pairs, change);
  return pairs === node.pairs ? node : { ...node, pairs };
}

export function withValue(pair: Pair, value: YamlNode): Pair {
  return value === pair.value ? pair : { ...pair, value };
}

/** Changes each item or value. Whatever stays the same is shared, the node itself included. */
export function withChildren(node: ListNode | MapNode, change: (child: YamlNode) => YamlNode): ListNode | MapNode {
  if (node.kind === "map") return withPairs(node, (pair) => withValue(pair, change(pair.value)));
  const items = mapSharing(node.items, change);
  return items === node.items ? node : { ...node, items };
}
