import type { KindInfo } from "../deploy/catalog/fields.ts";
import { DOCUMENT_SCHEMA, LAYER_SCHEMA } from "../deploy/document/schema.ts";
import { GRAPH_SCHEMA } from "../deploy/graph/schema.ts";
import { RUNTIME_SCHEMA } from "../deploy/runtime/schema.ts";
import { RECIPE_SCHEMA } from "../packages/schemas/recipe.ts";
import { type Adjust, type JsonSchema, toJsonSchema } from "../schema/json-schema.ts";
import { SPEC_SCHEMA } from "../spec/schema.ts";
import type { Json } from "../yaml/data.ts";
import { CONFIG_SCHEMA } from "./config-file.ts";

/** For other editors. They read YAML 1.2 and see one file at a time, so `drydock check` has the last word. */
export const JSON_SCHEMAS = {
  deployment: (catalog: readonly KindInfo[]): JsonSchema => toJsonSchema(DOCUMENT_SCHEMA, withKinds(catalog)),
  layer: (): JsonSchema => toJsonSchema(LAYER_SCHEMA),
  graph: (): JsonSchema => toJsonSchema(GRAPH_SCHEMA),
  recipe: (): JsonSchema => toJsonSchema(RECIPE_SCHEMA),
  spec: (): JsonSchema => toJsonSchema(SPEC_SCHEMA),
  config: (): JsonSchema => toJsonSchema(CONFIG_SCHEMA),
};

const SOURCE_REFERENCE = { type: "object", maxProperties: 1, anyOf: [{ required: ["file"] }, { required: ["embed"] }] };

/** Text is checked only once it is expanded, so any that holds a reference passes. */
const allowingReferences: Adjust = (schema, translated) =>
  schema.type === "text" && (schema.choices ?? schema.form)
    ? { description: schema.doc, anyOf: [translated as Json, { type: "string", pattern: "\\$\\{" }] }
    : translated;

/** A resource or an engine of a known kind gets that kind's settings. */
function withKinds(catalog: readonly KindInfo[]): Adjust {
  const rules = catalog.flatMap(({ kind, impl, settings, jsonSchema }) => {
    const own = settings ? toJsonSchema(settings, allowingReferences) : jsonSchema;
    const when = {
      required: impl === "" ? ["kind"] : ["kind", "impl"],
      properties: { kind: { const: kind }, impl: { const: impl } },
    };
    return own === undefined
      ? []
      : [{ if: when, then: { properties: { settings: { if: SOURCE_REFERENCE, else: own as Json } } } }];
  });
  return (schema, translated) => {
    if (schema.role === "runtime") return toJsonSchema(RUNTIME_SCHEMA, allowingReferences);
    if (schema.role === "kind" || schema.role === "impl") {
      return {
        ...translated,
        examples: [...new Set(catalog.map((each) => (schema.role === "kind" ? each.kind : each.impl)))],
      };
    }
    return schema.type === "record" && schema.fields.kind?.role === "kind"
      ? { ...translated, allOf: rules }
      : translated;
  };
}
