import { oncePer } from "../collections/memo.ts";
import { itemsOf, pairsOf, type ScalarNode, type YamlNode } from "../yaml/node.ts";
import { childSchema, type Schema } from "./schema.ts";

/** Whether a value of this schema can hold a secret field at any depth. */
export const holdsSecrets: (schema: Schema) => boolean = oncePer((schema: Schema) => {
  if (schema.type === "record") return Object.values(schema.fields).some(holdsSecrets);
  if (schema.type === "either") return schema.options.some(holdsSecrets);
  if (schema.type === "list") return holdsSecrets(schema.item);
  if (schema.type === "map") return holdsSecrets(schema.value);
  return schema.type === "text" && schema.secret === true;
});

/** The scalars that stand in secret fields, whether or not the value fits its schema. */
export function secretScalars(node: YamlNode | undefined, schema: Schema | undefined): ScalarNode[] {
  if (!node || !schema || !holdsSecrets(schema)) return [];
  if (node.kind === "scalar") return schema.type === "text" && node.value !== null ? [node] : [];
  return [
    ...pairsOf(node).flatMap(({ name, value }) => secretScalars(value, childSchema(schema, name))),
    ...itemsOf(node).flatMap((item, index) => secretScalars(item, childSchema(schema, index))),
  ];
}
