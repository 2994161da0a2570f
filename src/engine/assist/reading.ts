import { oncePer } from "../collections/memo.ts";
import { CONFIG_NAME } from "../config/config.ts";
import type { Component } from "../deploy/document/document.ts";
import { DOCUMENT_SCHEMA, SETTINGS } from "../deploy/document/schema.ts";
import { GRAPH_SCHEMA } from "../deploy/graph/schema.ts";
import { isWithin, isYamlOrJson, relativePath } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { SLOT_SCHEMA, TOOL_SCHEMA } from "../packages/schemas/components.ts";
import { AGENT_SCHEMA, PIPELINES_SCHEMA, RECORD_SCHEMA } from "../packages/schemas/core.ts";
import { MCP_SCHEMA, SCHEDULE_SCHEMA } from "../packages/schemas/manifests.ts";
import { RECIPE_SCHEMA, REPOSITORY_SCHEMA } from "../packages/schemas/recipe.ts";
import type { Schema } from "../schema/schema.ts";
import { specFormat } from "../spec/parse.ts";
import { SPEC_SCHEMA } from "../spec/schema.ts";
import { CONFIG_SCHEMA } from "../workspace/config-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Dialect } from "../yaml/dialect.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { PYYAML } from "../yaml/dialects/pyyaml.ts";
import type { YamlNode } from "../yaml/node.ts";
import { readYaml, type YamlDocument } from "../yaml/read.ts";
import { includedBy, layerRoot, readStack, type Stack } from "./stack.ts";

/** What a file is to the tool that reads it. */
interface Format {
  readonly dialect: Dialect;
  readonly json?: boolean;
  /** Absent for a file with no declared shape, such as a component's config.yaml. */
  readonly schema?: Schema;
  /** Of the deployment that the file is part of. */
  readonly layers?: readonly string[];
  /** What loads a settings or graph file. */
  readonly owner?: Component;
  /** The folder of the repository or the core that holds the file. */
  readonly home?: string;
}

/** A YAML or JSON file as one of its readers sees it. */
export interface Reading extends Format {
  readonly tree: FileTree;
  readonly file: string;
  readonly document: YamlDocument;
  /** As much as can be read. */
  readonly root: YamlNode | undefined;
  readonly stack: Stack | undefined;
}

/** By the path within a repository or a core. */
const PACKAGE_SCHEMAS: readonly [RegExp, Schema][] = [
  [/^packages\/[^/]+\.ya?ml$/, RECIPE_SCHEMA],
  [/^repository\.yaml$/, REPOSITORY_SCHEMA],
  [/^(core\/[^/]+\/)?agent\.yaml$/, AGENT_SCHEMA],
  [/^(core\/[^/]+\/)?packages\.yaml$/, RECORD_SCHEMA],
  [/\/pipelines\.yaml$/, PIPELINES_SCHEMA],
  [/\/slot\.yaml$/, SLOT_SCHEMA],
  [/\/tool\.yaml$/, TOOL_SCHEMA],
  [/(^|\/)mcp\/[^/]+\.ya?ml$/, MCP_SCHEMA],
  [/(^|\/)schedules?\/[^/]+\.ya?ml$/, SCHEDULE_SCHEMA],
];

function formatsOf({ tree, documents, found }: Workspace, path: string): Format[] {
  if (`/${path}`.endsWith(`/${CONFIG_NAME}`)) return [{ dialect: CORE_YAML, schema: CONFIG_SCHEMA }];
  const stacks = documents.flatMap((each) => (each.type === "deployment" ? [each.layers] : []));
  const layer = (layers: readonly string[]): Format => ({ dialect: GO_YAML, schema: DOCUMENT_SCHEMA, layers });
  const holding = stacks.filter((layers) => layers.includes(path));
  if (holding.length > 0) return holding.map(layer);
  if (documents.some((each) => each.type === "spec" && each.path === path))
    return [{ dialect: CORE_YAML, json: specFormat(path) === "json", schema: SPEC_SCHEMA }];

  const loading = stacks.flatMap((layers) => {
    const owner = includedBy(readStack(tree, layers)).find((each) => each.path === path)?.by;
    return owner ? { dialect: GO_YAML, schema: owner.slot === "engine" ? GRAPH_SCHEMA : SETTINGS, layers, owner } : [];
  });
  if (loading.length > 0) return loading;
  if (found.looseLayers.includes(path)) return [layer([path])];

  if (!isYamlOrJson(path)) return [];
  const home = documents.findLast(
    (each) => (each.type === "repository" || each.type === "core") && isWithin(each.path, path),
  )?.path;
  if (home === undefined) return [{ dialect: CORE_YAML }];
  const schema = PACKAGE_SCHEMAS.find(([pattern]) => pattern.test(relativePath(home, path)))?.[1];
  return [{ dialect: PYYAML, schema, home }];
}

function read(tree: FileTree, file: string, { dialect, json, schema, layers, owner, home }: Format): Reading {
  const document = readYaml(file, tree.file(file)!, dialect, json);
  return {
    dialect,
    json,
    schema,
    layers,
    owner,
    home,
    tree,
    file,
    document,
    get root() {
      return schema === DOCUMENT_SCHEMA ? layerRoot(document) : document.partial;
    },
    get stack() {
      return layers && readStack(tree, layers);
    },
  };
}

const readings = oncePer<Workspace, Map<string, Reading[]>>(() => new Map());

/** One for each stack that has the file; none if it is neither YAML nor JSON. */
export function readingsOf(workspace: Workspace, path: string): readonly Reading[] {
  const known = readings(workspace);
  if (!known.has(path)) {
    const formats = workspace.tree.text(path) === undefined ? [] : formatsOf(workspace, path);
    known.set(
      path,
      formats.map((format) => read(workspace.tree, path, format)),
    );
  }
  return known.get(path)!;
}

/** `stack` names the stack to prefer among those that share the file. */
export function readingOf(workspace: Workspace, path: string, stack?: string): Reading | undefined {
  const preferred = workspace.documents.flatMap((each) =>
    each.type === "deployment" && each.name === stack ? [each.layers] : [],
  );
  const all = readingsOf(workspace, path);
  return all.find(({ layers }) => layers && preferred.includes(layers)) ?? all[0];
}

/** The same file with another text. */
export function withText(reading: Reading, text: string): Reading {
  return read(reading.tree.withText(reading.file, text), reading.file, reading);
}

/** The layers, settings files and graph files of a stack. */
export function filesOf(stack: Stack): string[] {
  return [...stack.layers.map(({ file }) => file), ...includedBy(stack).map(({ path }) => path)];
}
