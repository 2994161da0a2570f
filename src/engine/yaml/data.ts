import { type ScalarValue, Timestamp, type YamlNode } from "./node.ts";

/** A value without positions, as given to the writer. A `Map` keeps the order and the types of its keys. */
export type Data =
  | ScalarValue
  | readonly Data[]
  | ReadonlyMap<ScalarValue, Data>
  | { readonly [key: string]: Data | undefined };

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

export function isScalarData(data: Data): data is ScalarValue {
  return typeof data !== "object" || data === null || data instanceof Timestamp;
}

export function isListData(data: Data): data is readonly Data[] {
  return Array.isArray(data);
}

/** The entries of a map in either spelling. A field that is `undefined` is left out. */
export function entriesOfData(data: Exclude<Data, ScalarValue | readonly Data[]>): [ScalarValue, Data][] {
  if (data instanceof Map) return [...(data as ReadonlyMap<ScalarValue, Data>)];
  return Object.entries(data as Record<string, Data | undefined>).filter(
    (entry): entry is [string, Data] => entry[1] !== undefined,
  );
}

/** Loses nothing but positions. */
export function toData(node: YamlNode): Data {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(toData);
  return new Map(node.pairs.map(({ key, value }) => [key.value, toData(value)]));
}

/** Keys become text. So do dates, and integers that a double cannot hold, so that every digit survives. */
export function toJson(node: YamlNode): Json {
  if (node.kind === "list") return node.items.map(toJson);
  // `fromEntries` defines each key, so `__proto__` stays an ordinary one.
  if (node.kind === "map") return Object.fromEntries(node.pairs.map(({ name, value }) => [name, toJson(value)]));
  const { value } = node;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Timestamp ? value.text : value;
}
