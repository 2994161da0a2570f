import type { FileTree } from "../files/tree.ts";
import { checkSchema, type CheckOptions } from "../schema/check.ts";
import type { Schema } from "../schema/schema.ts";
import { type Diagnostic, error } from "../text/diagnostic.ts";
import type { YamlChange } from "../yaml/change.ts";
import { PYYAML } from "../yaml/dialects/pyyaml.ts";
import { editYaml } from "../yaml/edit.ts";
import { isNull, type MapNode, type YamlNode } from "../yaml/node.ts";
import { readYaml } from "../yaml/read.ts";

export interface Mapping {
  /** Absent if Demiurge could not read the file. */
  readonly root?: MapNode;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads a file as Demiurge does: a map in PyYAML's dialect, and an empty one if the file holds nothing. */
export function readMapping(tree: FileTree, path: string, name = path): Mapping {
  const file = tree.file(path);
  if (!file) return { diagnostics: [error("package.missing-file", `${name} is missing. Create it.`, { file: path })] };
  const { root, diagnostics } = readYaml(path, file, PYYAML);
  if (!root || root.kind === "map") return { root, diagnostics };
  if (isNull(root)) return { root: emptyMapping(path), diagnostics };
  return { diagnostics: [error("package.wrong-type", "This file must hold a map of keys to values.", root)] };
}

function emptyMapping(file: string): MapNode {
  return { kind: "map", file, start: 0, end: 0, pairs: [], flow: false };
}

export function checkShape(node: YamlNode, schema: Schema, options?: Omit<CheckOptions, "code">): Diagnostic[] {
  return checkSchema(node, schema, { ...options, code: (kind) => `package.${kind}` });
}

/** For faults that are reported away from their file, so that the message alone must name it. */
export function naming(name: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((each) =>
    each.message.includes(name) ? each : { ...each, message: `${name}: ${each.message}` },
  );
}

export function asWarning(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.severity === "error" ? { ...diagnostic, severity: "warning" } : diagnostic;
}

/** The file must be readable. Its comments, and every byte that the changes do not concern, stay. */
export function editFile(tree: FileTree, path: string, changes: readonly YamlChange[]): FileTree {
  if (changes.length === 0) return tree;
  return tree.withText(path, editYaml(readYaml(path, tree.file(path)!, PYYAML), changes).text);
}
