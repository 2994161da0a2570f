import type { Json } from "../yaml/data.ts";
import type { Schema } from "./schema.ts";

export type JsonSchema = { readonly [keyword: string]: Json | undefined };

/** Lets a format put its own JSON Schema in place of the one that a declaration gives. */
export type Adjust = (schema: Schema, translated: JsonSchema) => JsonSchema;

/** The declaration in JSON Schema draft 7, which editors support best. Rules that are code are left out. */
export function toJsonSchema(schema: Schema, adjust: Adjust = (_, translated) => translated): JsonSchema {
  const inner = (child: Schema): Json => toJsonSchema(child, adjust) as Json;
  const translated = { description: schema.doc, default: schema.default, ...keywordsOf(schema, inner) };
  return JSON.parse(JSON.stringify(adjust(schema, translated))) as JsonSchema;
}

function keywordsOf(schema: Schema, inner: (child: Schema) => Json): JsonSchema {
  switch (schema.type) {
    case "any":
      return {};
    case "text": {
      const { choices, notEmpty, notBlank, form } = schema;
      // JSON Schema has no way to say that letter case is ignored.
      const pattern = form && !form.pattern.ignoreCase ? form.pattern.source : notBlank ? "\\S" : undefined;
      return { type: "string", enum: choices, minLength: notEmpty ? 1 : undefined, pattern };
    }
    case "integer":
    case "number":
      return { type: schema.orText ? [schema.type, "string"] : schema.type, minimum: schema.min, maximum: schema.max };
    case "boolean":
      return { type: schema.orText ? ["boolean", "string"] : "boolean" };
    case "list":
      return { type: "array", items: inner(schema.item), minItems: schema.min, maxItems: schema.max };
    case "map":
      return {
        type: "object",
        propertyNames: schema.key && inner(schema.key),
        additionalProperties: inner(schema.value),
      };
    case "either":
      return { anyOf: schema.options.map(inner) };
    case "record": {
      const fields = Object.entries(schema.fields);
      const required = fields.filter(([, field]) => field.required).map(([name]) => name);
      const properties = fields.map(([name, field]) => [
        name,
        field.required || field.notNull ? inner(field) : orNull(inner(field) as JsonSchema),
      ]);
      return {
        type: "object",
        properties: Object.fromEntries(properties) as Json,
        required: required.length > 0 ? required : undefined,
        additionalProperties: schema.open ?? false,
      };
    }
  }
}

/** A null field is an absent one. */
function orNull(schema: JsonSchema): JsonSchema {
  const { type, enum: choices, anyOf } = schema;
  if (Array.isArray(anyOf)) return { ...schema, anyOf: [...(anyOf as Json[]), { type: "null" }] };
  return type === undefined
    ? schema
    : { ...schema, type: [type, "null"].flat(), enum: choices && [choices, null].flat() };
}
