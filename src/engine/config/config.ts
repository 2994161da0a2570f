import { type FileEntry, textFile } from "../files/entry.ts";
import { childPath, foldersUpFrom, joinPath, parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { checkSchema } from "../schema/check.ts";
import type { Schema } from "../schema/schema.ts";
import { type Diagnostic, error, type Place } from "../text/diagnostic.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { isNull, pairOf, type YamlNode } from "../yaml/node.ts";
import { readYaml, type YamlDocument } from "../yaml/read.ts";

export const CONFIG_NAME = "drydock.yaml";
const CONFIG_FAULT = "InvalidCatalog";

/** A drydock.yaml, read as far as its syntax. Each format declares and reads the keys that it uses. */
export interface Config {
  readonly path: string;
  readonly document: YamlDocument;
  readonly diagnostics: readonly Diagnostic[];
}

/** The drydock.yaml in this folder, or else in the closest one above it. */
export function nearestConfig(tree: FileTree, folder: string): Config | undefined {
  for (const each of foldersUpFrom(folder)) {
    const path = childPath(each, CONFIG_NAME);
    const file = tree.file(path);
    if (file) return readConfig(path, file);
  }
  return undefined;
}

/** The drydock.yaml that a setting for this folder is written to: the nearest, or else an empty one in `newIn`. */
export function configToEdit(tree: FileTree, folder: string, newIn = ""): Config {
  return nearestConfig(tree, folder) ?? readConfig(childPath(newIn, CONFIG_NAME), textFile(""));
}

function readConfig(path: string, file: FileEntry): Config {
  const document = readYaml(path, file, CORE_YAML);
  const diagnostics = document.diagnostics.map((diagnostic) => ({ ...diagnostic, code: CONFIG_FAULT }));
  if (!isNull(document.root) && document.root?.kind !== "map")
    diagnostics.push(configFault(`${CONFIG_NAME} must be a map.`, document.root));
  return { path, document, diagnostics };
}

/** One top-level key. `node` is there only if the key is set and fits its schema. */
export function configSection(
  config: Config | undefined,
  key: string,
  schema: Schema,
): { node?: YamlNode; diagnostics: Diagnostic[] } {
  const pair = pairOf(config?.document.root, key);
  if (!pair || isNull(pair.value)) return { diagnostics: [] };
  const diagnostics = checkSchema(pair.value, schema, { code: () => CONFIG_FAULT, name: key, owner: pair.key });
  return { node: diagnostics.length === 0 ? pair.value : undefined, diagnostics };
}

export function configFault(message: string, at?: Place): Diagnostic {
  return error(CONFIG_FAULT, message, at);
}

/** Paths in drydock.yaml are relative to it. */
export function configuredPath(config: Config, written: string): string {
  return joinPath(parentOf(config.path), written);
}
