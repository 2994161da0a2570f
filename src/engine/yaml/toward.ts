import type { YamlChange } from "./change.ts";
import { type Data, entriesOfData, isListData, isScalarData } from "./data.ts";
import type { Dialect } from "./dialect.ts";
import { type NodePath, Timestamp, type YamlNode } from "./node.ts";

/** The changes that make a written value equal to `wanted`, leaving alone all that already is. */
export function changesToward(node: YamlNode, wanted: Data, dialect: Dialect, path: NodePath = []): YamlChange[] {
  const replace: YamlChange[] = [{ op: "set", path, value: wanted }];
  if (isScalarData(wanted)) return node.kind === "scalar" && isSame(node.value, wanted) ? [] : replace;
  if (isListData(wanted)) {
    if (node.kind !== "list" || node.items.length !== wanted.length) return replace;
    return node.items.flatMap((item, index) => changesToward(item, wanted[index]!, dialect, [...path, index]));
  }
  if (node.kind !== "map") return replace;

  const entries = entriesOfData(wanted);
  const pending = new Map(entries.map(([key, value]) => [dialect.keyName(key), { key, value }]));
  // A path cannot tell `1` from `"1"`, nor add a key that is not text.
  const names = new Set(node.pairs.map(({ name }) => name));
  const addsTypedKey = [...pending].some(([name, { key }]) => typeof key !== "string" && !names.has(name as string));
  if (names.size < node.pairs.length || pending.size < entries.length || addsTypedKey) return replace;

  const removals: YamlChange[] = [];
  const kept = node.pairs.flatMap(({ name, key, value }): YamlChange[] => {
    const [next, below] = [pending.get(name), [...path, name]];
    pending.delete(name);
    if (!next) removals.push({ op: "remove", path: below });
    if (!next) return [];
    const changes = changesToward(value, next.value, dialect, below);
    return isSame(key.value, next.key) ? changes : [...changes, { op: "rename", path: below, name }];
  });
  const additions = [...pending].map(([name, { value }]): YamlChange => ({
    op: "set",
    path: [...path, name as string],
    value,
  }));
  return [...kept, ...additions, ...removals];
}

function isSame(a: unknown, b: unknown): boolean {
  return a instanceof Timestamp && b instanceof Timestamp ? a.text === b.text : Object.is(a, b);
}
