import { badValue } from "../../schema/check.ts";
import { integer } from "../../schema/schema.ts";
import { valueOf } from "../../yaml/node.ts";

export const SCHEMA_VERSION = integer("The version of this file's format. Always 1.", {
  required: true,
  default: 1,
  rule: (node, name) => (valueOf(node) === 1n ? undefined : badValue(`${name} must be the whole number 1.`, node)),
});
