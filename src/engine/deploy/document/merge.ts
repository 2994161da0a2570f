import { childSchema, type Schema } from "../../schema/schema.ts";
import {
  isNull,
  type MapNode,
  type Pair,
  pairsOf,
  stringOf,
  fieldOf,
  valueOf,
  type YamlNode,
} from "../../yaml/node.ts";
import { withValue } from "../nodes.ts";
import { CAPABILITIES, DOCUMENT_SCHEMA, RUNTIME, SETTINGS } from "./schema.ts";

/** One layer over the document so far. Every node keeps its own file, and untouched ones are shared. */
export function mergeLayer(base: MapNode, layer: MapNode): MapNode {
  return mergeFields(base, layer, DOCUMENT_SCHEMA);
}

function mergeByKey(base: MapNode, over: MapNode, merge: (earlier: Pair, later: Pair) => Pair): MapNode {
  const pairs = new Map<string, Pair>();
  for (const pair of base.pairs) pairs.set(pair.name, pair);
  for (const later of over.pairs) {
    const earlier = pairs.get(later.name);
    pairs.set(later.name, earlier ? merge(earlier, later) : later);
  }
  return { ...base, pairs: [...pairs.values()], written: undefined };
}

function mergeData(earlier: Pair, later: Pair): Pair {
  if (earlier.value.kind !== "map" || later.value.kind !== "map") return later;
  return withValue(earlier, mergeByKey(earlier.value, later.value, mergeData));
}

function mergeFields(base: MapNode, over: MapNode, parent: Schema): MapNode {
  return mergeByKey(base, over, (earlier, later) => {
    const schema = childSchema(parent, later.name);
    if (schema === SETTINGS) return mergeData(earlier, later);
    if (parent.type === "record" && isUnset(later.value, schema)) return earlier;
    if (schema === RUNTIME) return mergeData(earlier, later);
    if (!schema || schema === CAPABILITIES || earlier.value.kind !== "map" || later.value.kind !== "map") return later;
    // An entry is blamed in the layer that made it what it is.
    const owner = choosesFactory(earlier.value, later.value) ? later : earlier;
    return withValue(owner, mergeFields(earlier.value, later.value, schema));
  });
}

/** Go cannot tell a field's zero value from an absent field. */
function isUnset(node: YamlNode, schema: Schema | undefined): boolean {
  if (schema === RUNTIME) return isNull(node);
  if (schema === CAPABILITIES) return !pairsOf(node).some(({ value }) => valueOf(value) === true);
  return node.kind === "scalar" && !node.value;
}

function choosesFactory(earlier: MapNode, later: MapNode): boolean {
  return ["kind", "impl"].some((field) => {
    const chosen = stringOf(fieldOf(later, field));
    return Boolean(chosen) && chosen !== stringOf(fieldOf(earlier, field));
  });
}
