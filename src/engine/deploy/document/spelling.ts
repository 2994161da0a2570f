import { childSchema, type RecordSchema, type Schema } from "../../schema/schema.ts";
import { error, warning } from "../../text/diagnostic.ts";
import { contentSpan, isNull, type MapNode, type Pair, type YamlNode } from "../../yaml/node.ts";
import type { Report } from "../faults.ts";
import { emptyMapAt, withChildren, withPairs, withValue } from "../nodes.ts";

/** Reads the fixed structure as Go's decoder does: fields in any letter case, and a null entry as one without fields. */
export function properlySpelt(node: YamlNode, schema: Schema, report: Report): YamlNode {
  if (node.kind === "scalar") return node;
  if (node.kind === "map" && schema.type === "record") return withProperFields(node, schema, report);
  const entry = schema.type === "map" ? schema.value : schema.type === "list" ? schema.item : undefined;
  if (node.kind !== schema.type || entry?.type !== "record") return node;
  return withChildren(node, (child) => (isNull(child) ? emptyMapAt(child) : properlySpelt(child, entry, report)));
}

function withProperFields(node: MapNode, schema: RecordSchema, report: Report): MapNode {
  let respelt = false;
  const proper = withPairs(node, (pair) => {
    const field = childSchema(schema, pair.name);
    if (field) return withValue(pair, properlySpelt(pair.value, field, report));
    const name = Object.keys(schema.fields).find((each) => each.toLowerCase() === pair.name.toLowerCase());
    if (name === undefined) return pair;
    respelt = true;
    const message = `The field "${pair.name}" is read as "${name}". Write it that way.`;
    report({ ...warning("field-case", message, contentSpan(pair.key)), suggestion: name });
    return { name, key: pair.key, value: properlySpelt(pair.value, schema.fields[name]!, report) };
  });
  return respelt ? { ...proper, pairs: withoutRepeats(proper.pairs, report) } : proper;
}

function withoutRepeats(pairs: readonly Pair[], report: Report): Pair[] {
  const kept = new Map<string, Pair>();
  for (const pair of pairs) {
    if (!kept.has(pair.name)) kept.set(pair.name, pair);
    else {
      const message = `"${String(pair.key.value)}" repeats the field "${pair.name}". Remove one of the two.`;
      report(error("deploy.duplicate", message, pair.key));
    }
  }
  return [...kept.values()];
}
