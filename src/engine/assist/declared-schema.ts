import { oncePer } from "../collections/memo.ts";
import { anything, list, map, record, type Schema } from "../schema/schema.ts";
import type { Json } from "../yaml/data.ts";

type JsonMap = Readonly<Record<string, Json | undefined>>;

/** A schema that refers to itself is followed this many times. */
const MAX_REFERENCES = 4;

function asMap(json: Json | undefined): JsonMap {
  return typeof json === "object" && json !== null && !Array.isArray(json) ? (json as JsonMap) : {};
}

const asList = (json: Json | undefined): readonly Json[] => (Array.isArray(json) ? (json as Json[]) : []);

/** As much of a declared kind's JSON Schema as completion and hover can use. It checks nothing. */
export const declaredSchema = oncePer(({ jsonSchema }: { readonly jsonSchema?: Json }) =>
  translate(asMap(jsonSchema), jsonSchema, 0),
);

function translate(json: JsonMap, root: Json | undefined, followed: number): Schema {
  const { $ref, description, title, type, properties, items, additionalProperties, ...rest } = json;
  const inner = (part: Json | undefined): Schema => translate(asMap(part), root, followed);
  if (typeof $ref === "string" && followed < MAX_REFERENCES) {
    const steps = $ref.split("/").slice(1);
    const target = steps.reduce((part, step) => asMap(part)[step], root);
    return translate({ ...asMap(target), ...json, $ref: asMap(target).$ref }, root, followed + 1);
  }
  const doc = [description, title].find((each) => typeof each === "string");
  const parts = [rest.allOf, rest.anyOf, rest.oneOf].flatMap(asList).map(inner);
  const described = { doc, default: rest.default };
  if (properties) {
    const own = Object.entries(asMap(properties)).map(
      ([name, field]) => [name, { ...inner(field), required: asList(rest.required).includes(name) }] as const,
    );
    const further = parts.flatMap((part) => (part.type === "record" ? Object.entries(part.fields) : []));
    return record(doc, Object.fromEntries([...further, ...own]));
  }
  if (parts.length > 0) return { ...described, type: "either", options: parts };
  const choices = [...asList(rest.enum), rest.const].filter((each) => typeof each === "string");
  const named = asList(type)[0] ?? type;
  if (choices.length > 0) return { ...described, type: "text", choices };
  if (named === "string") return { ...described, type: "text" };
  if (named === "integer" || named === "number" || named === "boolean") return { ...described, type: named };
  if (named === "array") return list(doc, inner(items));
  return named === "object" ? map(doc, inner(additionalProperties)) : anything(doc);
}
