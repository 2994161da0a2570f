import { dereference, type OutputUnit, type Schema, type SchemaDraft, Validator } from "@cfworker/json-schema";
import { badValue, missingField } from "../../schema/check.ts";
import { type Diagnostic, error, type Place } from "../../text/diagnostic.ts";
import { type Json, toJson } from "../../yaml/data.ts";
import { childOf, contentSpan, pairOf, type YamlNode } from "../../yaml/node.ts";
import { deployCode } from "../faults.ts";
import { isOpaque } from "../settings/expanded.ts";

/** Their failure only says that something inside failed, which is reported too. */
const WRAPPERS = new Set(
  "$ref $recursiveRef allOf if properties patternProperties additionalProperties unevaluatedProperties dependentSchemas items prefixItems additionalItems unevaluatedItems".split(
    " ",
  ),
);
/** Their failure is the fault; what failed inside them is not. */
const ALTERNATIVES = new Set(["anyOf", "oneOf", "not", "contains", "propertyNames"]);
const DRAFTS: Record<string, SchemaDraft> = { "draft-04": "4", "draft-06": "7", "draft-07": "7", "2019-09": "2019-09" };

/** Why a schema cannot be used, found before any settings meet it. */
export function jsonSchemaFlaw(schema: Json): string | undefined {
  if (typeof schema === "boolean") return undefined;
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) return "it must be a map.";
  try {
    const parts = dereference(structuredClone(schema) as Schema);
    for (const part of Object.values(parts)) {
      if (typeof part === "boolean") continue;
      if (part.__absolute_ref__ && !(part.__absolute_ref__ in parts)) return `the $ref "${part.$ref}" leads nowhere.`;
      if (typeof part.pattern === "string") RegExp(part.pattern, "u");
    }
    return undefined;
  } catch (thrown) {
    return (thrown as Error).message;
  }
}

/** Checks expanded settings. The library's messages may quote values, so each is written anew. */
export function jsonSchemaChecker(schema: Json): (settings: YamlNode, name: string, owner: Place) => Diagnostic[] {
  const draft = Object.keys(DRAFTS).find((name) => String((schema as Schema).$schema).includes(name));
  const validator = new Validator(structuredClone(schema) as Schema, draft ? DRAFTS[draft] : "2020-12", false);
  return (settings, name, owner) => {
    let units: OutputUnit[];
    try {
      units = validator.validate(toJson(settings)).errors;
    } catch {
      return [
        error("InvalidCatalog", `The JSON Schema that drydock.yaml gives for ${name} is not valid. Correct it.`, owner),
      ];
    }
    const located = units.map((unit) => ({ ...unit, ...locate(unit.instanceLocation, settings, name, owner) }));
    return causesAmong(located).map((unit) => {
      const fault = describe(unit, schema);
      return { ...fault, code: deployCode(fault.code) };
    });
  };
}

interface Failure extends OutputUnit {
  readonly node: YamlNode;
  readonly name: string;
  /** The node's key, if it has one. */
  readonly owner: Place;
}

function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function locate(pointer: string, node: YamlNode, name: string, owner: Place): Pick<Failure, "node" | "name" | "owner"> {
  for (const step of stepsOf(pointer)) {
    const child = childOf(node, node.kind === "list" ? Number(step) : step);
    if (!child) break;
    name += node.kind === "list" ? `[${step}]` : `.${step}`;
    owner = node.kind === "list" ? child : contentSpan(pairOf(node, step)!.key);
    node = child;
  }
  return { node, name, owner };
}

/** A secret or an unknown text is a string, and nothing more can be said of it. */
function isUndecidable({ node, keyword }: Failure): boolean {
  return isOpaque(node) && keyword !== "type" && keyword !== "false";
}

function causesAmong(failures: readonly Failure[]): Failure[] {
  // The library also calls a known property "additional" if it failed its own schema.
  const explained = new Set<string>();
  const causes: Failure[] = [];
  for (let index = 0; index < failures.length; index++) {
    const failure = failures[index]!;
    const { keyword, keywordLocation, instanceLocation } = failure;
    if (keyword === "properties" || keyword === "patternProperties") {
      const below = failures[index + 1]?.instanceLocation.split("/") ?? [];
      explained.add(below.slice(0, instanceLocation.split("/").length + 1).join("/"));
    }
    if (WRAPPERS.has(keyword) || (keyword === "false" && explained.has(instanceLocation))) continue;
    let undecidable = isUndecidable(failure);
    const isInside = (next?: Failure): boolean =>
      next !== undefined && (next.keyword === "false" || next.keywordLocation.startsWith(`${keywordLocation}/`));
    while (ALTERNATIVES.has(keyword) && isInside(failures[index + 1]))
      undecidable = isUndecidable(failures[++index]!) || undecidable;
    if (!undecidable) causes.push(failure);
  }
  return causes;
}

function describe({ keyword, keywordLocation, error: said, node, name, owner }: Failure, schema: Json): Diagnostic {
  // This message quotes only a name from the schema.
  if (keyword === "required") return missingField(/"(.*)"/s.exec(said)?.[1] ?? "", name, owner);
  if (keyword === "false")
    return error("unknown-field", `${name} is not allowed by its kind's schema. Remove it.`, owner);
  const limit = stepsOf(keywordLocation).reduce<unknown>(
    (part, step) => (part as Record<string, unknown> | undefined)?.[step],
    schema,
  );
  const rule = limit === undefined || ALTERNATIVES.has(keyword) ? keyword : `${keyword}: ${JSON.stringify(limit)}`;
  const message = `${name} does not meet its kind's schema (${rule}).`;
  return keyword === "type" ? error("wrong-type", message, node) : badValue(message, node);
}
