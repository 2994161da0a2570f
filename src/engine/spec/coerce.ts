import { childSchema, type Schema } from "../schema/schema.ts";
import { type Diagnostic, warning } from "../text/diagnostic.ts";
import { type Span, spanOf } from "../text/span.ts";
import { decodeUtf8 } from "../text/utf8.ts";
import { valueOf, type YamlNode } from "../yaml/node.ts";

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

/** Makes the conversions that zigai makes in silence, and warns of each. */
export function coerce(root: YamlNode, rootSchema: Schema): { root: YamlNode; warnings: Diagnostic[] } {
  const warnings: Diagnostic[] = [];
  const convert = (node: YamlNode, schema: Schema | undefined, name: string, at: Span): YamlNode => {
    if (node.kind === "map" && schema?.type === "record") {
      const pairs = node.pairs.map((pair) => ({
        ...pair,
        value: convert(pair.value, childSchema(schema, pair.name), pair.name, pair.key),
      }));
      return { ...node, pairs };
    }
    if (node.kind === "list" && schema?.type === "list")
      return { ...node, items: node.items.map((item, index) => convert(item, schema.item, `${name}[${index}]`, item)) };
    const [value, reading] = (schema && conversion(node, schema)) ?? [];
    if (value === undefined) return node;
    warnings.push(warning("spec.coerced_value", `${name} is read as ${reading}. Write it that way.`, at));
    return { kind: "scalar", style: "plain", value, ...spanOf(node) };
  };
  return { root: convert(root, rootSchema, "", root), warnings };
}

function conversion(node: YamlNode, schema: Schema): [value: string | number | undefined, reading: string] | undefined {
  const written = valueOf(node);
  if (schema.type === "integer") return typeof written === "string" ? [numberIn(node), "a number"] : undefined;
  if (schema.type !== "text") return undefined;
  if (schema.choices) {
    const chosen = schema.choices.find((_, index) => written === index || written === String(index));
    return [chosen, `"${chosen}"`];
  }
  if (node.kind !== "list") return undefined;
  const bytes = node.items.map((item) => numberIn(item) ?? NaN);
  if (!bytes.every((byte) => Number.isInteger(byte) && byte >= 0 && byte <= 255)) return undefined;
  // The leading space keeps a byte order mark from being dropped.
  return [decodeUtf8(Uint8Array.from([0x20, ...bytes]))?.slice(1), "the text that has these bytes"];
}

function numberIn(node: YamlNode): number | undefined {
  const value = valueOf(node);
  if (typeof value === "number") return value;
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : undefined;
}
