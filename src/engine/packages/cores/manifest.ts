import { badValue } from "../../schema/check.ts";
import { childSchema, type RecordSchema, type Schema } from "../../schema/schema.ts";
import { type Diagnostic, warning } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import type { Json } from "../../yaml/data.ts";
import { textForm } from "../../yaml/dialects/pyyaml.ts";
import { isNull, type MapNode, type Pair, pairOf, type ScalarValue, valueOf, type YamlNode } from "../../yaml/node.ts";
import { checkShape } from "../document.ts";
import type { ManifestKind } from "../kinds.ts";
import { type Traced, withTextKey } from "../recipes/overlay.ts";
import { type Coercion, MCP_SCHEMA, type Reading, SCHEDULE_SCHEMA } from "../schemas/manifests.ts";

const SCHEMAS = { mcp: MCP_SCHEMA, schedule: SCHEDULE_SCHEMA };
const DECIMAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

const loose = (value: ScalarValue): string => (value === null ? "" : textForm(value).trim());

/** A value that cannot be coerced is left as it is, for the schema to reject. */
const COERCIONS: Record<Coercion, (value: ScalarValue) => ScalarValue> = {
  flag: (value) => {
    const word = typeof value === "number" ? String(value) : textForm(value).toLowerCase();
    return /^(true|t|yes|y|on|1)$/.test(word) || (/^(false|f|no|n|off|0)$/.test(word) ? false : value);
  },
  seconds: (value) =>
    typeof value === "bigint" || (typeof value === "string" && DECIMAL.test(value)) ? Number(value) : value,
  loose,
  word: (value) => loose(value).toLowerCase().replaceAll("-", "_"),
  trimmed: (value) => (typeof value === "string" ? value.trim() : value),
  textForm,
};

/** The manifest as Demiurge installs it: coerced, with every default filled in. Values keep their places. */
export function normaliseManifest(kind: ManifestKind, written: MapNode): { root: MapNode; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const root = normalise(written, SCHEMAS[kind], "", diagnostics) as MapNode;
  return { root, diagnostics: [...diagnostics, ...checkShape(root, SCHEMAS[kind])] };
}

function normalise(node: YamlNode, schema: Schema & Reading, name: string, found: Diagnostic[]): YamlNode {
  if (node.kind === "scalar") {
    if (node.value === null && schema.coercion === "textForm") {
      const message = `${name} is null, which Demiurge installs as the text "None". Give it a value or remove it.`;
      found.push(warning("package.null-as-text", message, node));
    }
    return schema.coercion ? { ...node, value: COERCIONS[schema.coercion](node.value) } : node;
  }
  if (node.kind === "list") {
    if (schema.type !== "list") return node;
    const items = node.items.map((item, index) => normalise(item, schema.item, `${name}[${index}]`, found));
    const seen = new Set<unknown>([""]);
    const isNew = (item: YamlNode): boolean => seen.size < seen.add(valueOf(item)).size;
    return { ...node, items: schema.distinct ? items.filter(isNew) : items };
  }
  if (schema.type === "record") return { ...node, pairs: normaliseFields(node, schema, name && `${name}.`, found) };
  if (schema.type !== "map") return node;
  const pairs = [...new Map(node.pairs.map((pair) => [pair.name, pair])).values()];
  return {
    ...node,
    pairs: pairs.map((pair) => withTextKey(pair, normalise(pair.value, schema.value, `${name}.${pair.name}`, found))),
  };
}

function normaliseFields(node: MapNode, schema: RecordSchema, prefix: string, found: Diagnostic[]): Pair[] {
  const known = Object.entries<Schema & Reading>(schema.fields).flatMap(([name, field]): Pair[] => {
    const pair = pairOf(node, name);
    if (pair) {
      const value = normalise(pair.value, field, prefix + name, found);
      const blank = isNull(value) || (field.coercion !== undefined && valueOf(value) === "");
      if (!blank || (!field.nullable && (field.required || !isNull(value)))) return [{ ...pair, value }];
      if (!field.nullable) {
        const fault = badValue(`${prefix}${name} must not be null. Give it a value or remove it.`, value);
        found.push({ ...fault, code: "package.bad-value" });
      }
    }
    if (field.default === undefined) return [];
    const value = defaultNode(field.default, spanOf(node));
    const key = { ...spanOf(node), kind: "scalar", value: name, style: "plain" } as const;
    // A default number is not coerced, so it stays an integer.
    return [{ name, key, value: value.kind === "map" ? normalise(value, field, prefix + name, found) : value }];
  });
  return [...known, ...node.pairs.filter(({ name }) => !childSchema(schema, name))];
}

function defaultNode(value: Json, span: Span): Traced {
  const base = { ...span, origin: "default", flow: false } as const;
  if (Array.isArray(value)) return { ...base, kind: "list", items: value.map((item: Json) => defaultNode(item, span)) };
  if (typeof value === "object") return { ...base, kind: "map", pairs: [] };
  return { ...base, kind: "scalar", style: "plain", value: typeof value === "number" ? BigInt(value) : value };
}
