import { checkSchema, type Fault } from "../../schema/check.ts";
import type { Schema } from "../../schema/schema.ts";
import { error, type Place } from "../../text/diagnostic.ts";
import type { ScalarNode, YamlNode } from "../../yaml/node.ts";
import { deployCode, type Report } from "../faults.ts";
import { expansionOf } from "./expanded.ts";

/** Checks an expanded tree: secrets only where they may stand, and no verdict on a value that is not known. */
export function checkExpanded(node: YamlNode, schema: Schema, name: string, owner: Place, report: Report): void {
  for (const fault of checkSchema(node, schema, { code: deployCode, name, owner, override })) report(fault);
}

function override(node: ScalarNode, schema: Schema, name: string): readonly Fault[] | undefined {
  const expansion = expansionOf(node);
  if (!expansion || schema.type === "either") return undefined;
  if (expansion.secret) {
    if (schema.type === "any" || (schema.type === "text" && schema.secret)) return [];
    return [
      error("misplaced-secret", `${name} cannot hold a secret reference. Use \${env:…} or write the value.`, node),
    ];
  }
  if (!expansion.known) return acceptsText(schema) ? [] : undefined;
  if (schema.type !== "text" || !schema.choices || schema.choices.includes(String(node.value))) return undefined;
  // A "did you mean" would hint at a variable's value, and its fix would overwrite the reference.
  const { kind, file, start, end, style } = node;
  return checkSchema({ kind, file, start, end, style, value: expansion.written }, schema, {
    code: (code) => code,
    name,
  });
}

function acceptsText(schema: Schema): boolean {
  return schema.type === "text" || schema.type === "any" || ("orText" in schema && Boolean(schema.orText));
}
