import type { FileTree } from "../files/tree.ts";
import { type FormField, formOf, type FormOptions } from "../schema/form.ts";
import { touches } from "../text/span.ts";
import { fieldOf, isNull, nodeAt, stringOf, type ScalarNode, type YamlNode } from "../yaml/node.ts";
import type { SpecAnalysis } from "./analyse.ts";
import { mayBePastedKey } from "./environment.ts";
import { API_KEY_PATH, readSpecDocument } from "./parse.ts";
import type { EnvironmentPolicy } from "./policy.ts";
import { SPEC_SCHEMA } from "./schema.ts";

function rootOf(tree: FileTree, path: string): YamlNode | undefined {
  const file = tree.file(path);
  return file && readSpecDocument(path, file).root;
}

/** Whether `api_key` holds something other than the name of a variable. */
export function hasPastedKey(tree: FileTree, path: string, policy: EnvironmentPolicy | undefined): boolean {
  const key = nodeAt(rootOf(tree, path), API_KEY_PATH);
  const name = stringOf(fieldOf(key, "env"));
  return key?.kind === "map" ? name !== undefined && name !== "" && mayBePastedKey(name, policy) : !isNull(key);
}

/** Nothing while the text does not parse. Below `api_key`, all but the name of a variable is concealed. */
export function specForm(
  tree: FileTree,
  path: string,
  { diagnostics, policy }: SpecAnalysis,
  conceals: NonNullable<FormOptions["conceals"]>,
): FormField | undefined {
  const root = rootOf(tree, path);
  const key = nodeAt(root, API_KEY_PATH);
  const variable = fieldOf(key, "env");
  const isKey = (node: ScalarNode): boolean =>
    node === variable
      ? node.value !== "" && mayBePastedKey(String(node.value), policy)
      : key !== undefined && touches(key, path, node.start) && node.end <= key.end;
  return root && formOf(SPEC_SCHEMA, root, { diagnostics, conceals: (node) => isKey(node) || conceals(node) });
}
