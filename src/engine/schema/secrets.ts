import { oncePer } from "../collections/memo.ts";
import type { ScalarNode, YamlNode } from "../yaml/node.ts";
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
export function secretScalars(
  node: YamlNode | undefined,
  schema: Schema | undefined,
  found: ScalarNode[] = [],
): ScalarNode[] {
  if (!node || !schema || !holdsSecrets(schema)) return found;
  if (node.kind === "map")
    for (const { name, value } of node.pairs) secretScalars(value, childSchema(schema, name), found);
  else if (node.kind === "list") for (const item of node.items) secretScalars(item, childSchema(schema, 0), found);
  else if (schema.type === "text" && node.value !== null) found.push(node);
  return found;
}
