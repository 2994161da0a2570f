import { CONFIG_NAME } from "../config/config.ts";
import { DOCUMENT_SCHEMA } from "../deploy/document/schema.ts";
import { type Entry, type FileEntry, type FolderEntry, textOf } from "../files/entry.ts";
import { NOTES_FOLDER } from "../files/notes.ts";
import { childPath, isYamlOrJson, nameOf } from "../files/path.ts";
import { startsAsRelease } from "../release/recognise.ts";
import type { RecordSchema } from "../schema/schema.ts";
import { SPEC_SCHEMA } from "../spec/schema.ts";
import type { Dialect } from "../yaml/dialect.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { PYYAML } from "../yaml/dialects/pyyaml.ts";
import { isNull, pairOf, pairsOf, type YamlNode } from "../yaml/node.ts";
import { readYaml } from "../yaml/read.ts";

export type DocumentType = "deployment" | "repository" | "core" | "release" | "spec";

/** A file or folder that its name or content gives away. */
export interface Recognised {
  readonly type: DocumentType | "loose-layer" | "config";
  readonly path: string;
}

export const PASSED_OVER = new Set([".git", ".core.git", "node_modules", "__pycache__", NOTES_FOLDER]);
/** Spares most files the parser. */
const TELLING_KEY = /(?<![\w.-])(resources|agents|provider)["']?\s*:/i;
const ENTRY_FIELD = /^(kind|impl|deps|settings|card|engine|tools|policy|prepare|observe|referees|commit)$/i;

const known = new WeakMap<Entry, { path: string; found: readonly Recognised[] }>();

/** Everything recognisable at or below a path. After an edit, only the folders above the edited file are looked at again. */
export function recognise(path: string, entry: Entry): readonly Recognised[] {
  const earlier = known.get(entry);
  if (earlier?.path === path) return earlier.found;
  const type = entry.kind === "file" ? typeOfFile(path, entry) : undefined;
  const found = entry.kind === "folder" ? recogniseFolder(path, entry) : type ? [{ type, path }] : [];
  known.set(entry, { path, found });
  return found;
}

function recogniseFolder(path: string, folder: FolderEntry): Recognised[] {
  const below = [...folder.children].flatMap(([name, entry]) =>
    PASSED_OVER.has(name) ? [] : recognise(childPath(path, name), entry),
  );
  if (isRepository(path, folder)) return [{ type: "repository", path }, ...below.filter(({ type }) => type !== "core")];
  const agent = folder.children.get("agent");
  const isCore = folder.children.get("agent.yaml") && agent?.kind === "folder" && agent.children.get("pipelines.yaml");
  return isCore ? [{ type: "core", path }, ...below] : below;
}

function isRepository(path: string, { children }: FolderEntry): boolean {
  const manifest = children.get("repository.yaml");
  if (manifest?.kind !== "file") return false;
  const root = (): YamlNode | undefined => readable(childPath(path, "repository.yaml"), manifest, PYYAML);
  return children.get("packages")?.kind === "folder" || pairOf(root(), "schema_version") !== undefined;
}

function readable(path: string, file: FileEntry, dialect: Dialect): YamlNode | undefined {
  return readYaml(path, file, dialect).partial;
}

function typeOfFile(path: string, file: FileEntry): Recognised["type"] | undefined {
  const name = nameOf(path);
  if (name === CONFIG_NAME) return "config";
  if (/^deploy\.(ya?ml|json)$/.test(name)) return "deployment";
  if (name.endsWith(".acl"))
    return /(^|\/)\.a3s\/asset\.acl$/.test(path) || startsAsRelease(textOf(file) ?? "") ? "release" : undefined;
  if (!isYamlOrJson(name) || !TELLING_KEY.test(textOf(file) ?? "")) return undefined;

  // FlowCraft takes its field names in any letter case.
  const fields = new Map(
    pairsOf(readable(path, file, GO_YAML)).map(({ name: key, value }) => [key.toLowerCase(), value]),
  );
  const holdsEntries = (node: YamlNode | undefined): boolean =>
    node?.kind === "map" && node.pairs.every(({ value }) => value.kind === "map" || isNull(value));
  if ((holdsEntries(fields.get("resources")) || holdsEntries(fields.get("agents"))) && !isOfAnotherTool(fields))
    return fields.has("version") ? "deployment" : "loose-layer";
  if (fields.has("version") && fields.get("provider")?.kind === "map") return "spec";
  const { root, text } = readYaml(path, file, GO_YAML);
  return root ? undefined : typeOfBrokenText(text);
}

/** A syntax error can hide the telling section, and `check` must not pass for that. All the top-level keys must fit. */
function typeOfBrokenText(text: string): Recognised["type"] | undefined {
  const keys = [...text.matchAll(/^([\w-]+):/gm)].map((match) => match[1]!);
  const fits = ({ fields }: RecordSchema, section: RegExp): boolean =>
    keys.includes("version") &&
    keys.some((key) => section.test(key)) &&
    keys.every((key) => Object.hasOwn(fields, key));
  if (fits(DOCUMENT_SCHEMA, /^(resources|agents)$/)) return "deployment";
  return fits(SPEC_SCHEMA, /^provider$/) ? "spec" : undefined;
}

/**
 * Helm values and CloudFormation templates have `resources` too. A faulty deployment is still one, so no entry
 * may have a field of FlowCraft's, and one stray key beside empty sections is not enough.
 */
function isOfAnotherTool(fields: ReadonlyMap<string, YamlNode>): boolean {
  const entries = [...pairsOf(fields.get("resources")), ...pairsOf(fields.get("agents"))];
  if (entries.some(({ value }) => pairsOf(value).some(({ name }) => ENTRY_FIELD.test(name)))) return false;
  if (entries.some(({ name }) => name === "limits" || name === "requests")) return true;
  const foreign = [...fields.keys()].filter((name) => !Object.hasOwn(DOCUMENT_SCHEMA.fields, name));
  return foreign.length > (entries.some(({ value }) => pairsOf(value).length > 0) ? 0 : 1);
}
