import { type Diagnostic, error, warning } from "../text/diagnostic.ts";
import type { Dialect } from "./dialect.ts";
import type { Pair } from "./node.ts";

/** Up to here, comparing each key with each is quicker than building an index. */
const FEW_PAIRS = 8;

export function isMergePair({ name, key }: Pair, dialect: Dialect): boolean {
  return name === "<<" && key.style === "plain" && dialect.mergeKey !== "none";
}

/** Applies merge keys and the rule for repeated keys. Returns `written` itself where they change nothing. */
export function effectivePairs(written: readonly Pair[], dialect: Dialect, diagnostics: Diagnostic[]): readonly Pair[] {
  if (written.length <= FEW_PAIRS && areAllOrdinary(written)) return written;

  const identity = ({ name, key }: Pair): string => (dialect.typedKeys ? `${typeof key.value} ${name}` : name);
  const kept = new Map<string, Pair>();
  const merges = written.filter((pair) => isMergePair(pair, dialect));
  const add = (pair: Pair, blamed: Pair): void => {
    const id = identity(pair);
    const repeated = kept.has(id);
    if (repeated) diagnostics.push(duplicate(pair, blamed, dialect));
    if (!repeated || dialect.duplicateKeys === "last-wins") kept.set(id, pair);
  };

  for (const pair of written) {
    if (!isMergePair(pair, dialect)) add(pair, pair);
    else if (dialect.mergeKey === "adds") for (const merged of mergedMaps(pair, diagnostics).flat()) add(merged, pair);
  }
  if (merges.length === 0) return kept.size === written.length ? written : [...kept.values()];
  if (dialect.mergeKey === "adds") return [...kept.values()];
  // Later entries win in a Map: the map's own keys, then the earlier item of a list.
  const defaults = merges.flatMap((pair) => mergedMaps(pair, diagnostics).reverse().flat());
  return [...new Map([...defaults, ...kept.values()].map((pair) => [identity(pair), pair])).values()];
}

function areAllOrdinary(pairs: readonly Pair[]): boolean {
  for (let index = 0; index < pairs.length; index++) {
    const { name } = pairs[index]!;
    if (name === "<<") return false;
    for (let earlier = 0; earlier < index; earlier++) if (pairs[earlier]!.name === name) return false;
  }
  return true;
}

function mergedMaps({ value }: Pair, diagnostics: Diagnostic[]): (readonly Pair[])[] {
  return (value.kind === "list" ? value.items : [value]).map((source) => {
    if (source.kind === "map") return source.pairs;
    diagnostics.push(error("yaml.merge", "The merge key << needs a map, or several maps in a list.", source));
    return [];
  });
}

function duplicate({ name }: Pair, blamed: Pair, dialect: Dialect): Diagnostic {
  if (dialect.duplicateKeys === "last-wins") {
    return warning(
      "yaml.duplicate-key",
      `The key "${name}" is a duplicate. This value replaces the earlier one.`,
      blamed.key,
    );
  }
  const hint = dialect.mergeKey === "adds" ? " A key that << brings in counts too: a merge cannot be overridden." : "";
  return error("yaml.duplicate-key", `The key "${name}" is a duplicate. Remove one of the two.${hint}`, blamed.key);
}
