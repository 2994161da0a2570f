import { type FileEntry, hasByteOrderMark } from "../files/entry.ts";
import { badValue, checkSchema } from "../schema/check.ts";
import { type Diagnostic, error, isSpan } from "../text/diagnostic.ts";
import { touches } from "../text/span.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { fieldOf, itemsOf, nodeAt, stringOf, stringsOf, type YamlNode } from "../yaml/node.ts";
import { readYaml, type YamlDocument } from "../yaml/read.ts";
import { coerce } from "./coerce.ts";
import { documentTooLarge, limitFaults, SPEC_LIMITS } from "./limits.ts";
import {
  type AgentSpec,
  API_KEY,
  type Loading,
  SPEC_SCHEMA,
  type UnloadPolicy,
  UNSUPPORTED_VERSION,
} from "./schema.ts";

const INVALID = "InvalidAgentSpec";
export const API_KEY_PATH = ["provider", "api_key"];

export interface ParsedSpec {
  readonly spec: AgentSpec;
  /** The same values with their places in `text`. */
  readonly root: YamlNode;
  readonly text: string;
}

export function specFormat(path: string): "json" | "yaml" | undefined {
  if (/\.json$/i.test(path)) return "json";
  return /\.ya?ml$/i.test(path) ? "yaml" : undefined;
}

export function readSpecDocument(path: string, file: FileEntry): YamlDocument {
  return readYaml(path, file, CORE_YAML, specFormat(path) === "json");
}

/** The first step. It reads nothing but the file, which is `undefined` if it could not be opened. */
export function parseSpec(
  path: string,
  file: FileEntry | undefined,
): { parsed?: ParsedSpec; diagnostics: Diagnostic[] } {
  const refusals = fileFaults(path, file);
  if (!file || refusals.length > 0) return { diagnostics: refusals };

  const document = readSpecDocument(path, file);
  const json = specFormat(path) === "json";
  // zigai may meet a limit before the syntax error. But JSON has no aliases, and those of a broken text are not walked.
  const measured = document.root ?? (document.aliases.length === 0 ? document.partial : undefined);
  const unreadable = [
    ...document.diagnostics.map((fault) => ({ ...fault, code: syntaxCode(fault.code, json) })),
    ...(measured ? limitFaults(measured, json) : []),
  ];
  if (!document.root || unreadable.length > 0) return { diagnostics: withoutPastedKeys(unreadable, document) };

  const { root, warnings } = coerce(document.root, SPEC_SCHEMA);
  const faults = checkSchema(root, SPEC_SCHEMA, {
    code: (kind) => (kind === UNSUPPORTED_VERSION ? kind : INVALID),
    owner: { file: path, start: root.start, end: root.start + 1 },
    override: (node, schema, name) =>
      schema === API_KEY
        ? [badValue(`${name} must not hold the key itself. Put it in a variable, and name that under env.`, node)]
        : undefined,
  });
  const diagnostics = [...withoutPastedKeys(faults, document), ...warnings];
  return { diagnostics, parsed: faults.length > 0 ? undefined : { spec: specOf(root), root, text: document.text } };
}

function fileFaults(path: string, file: FileEntry | undefined): Diagnostic[] {
  const at = { file: path };
  const format = specFormat(path);
  const faults = file ? [] : [error("FileNotFound", "This file cannot be read. Check its path.", at)];
  if (!format) faults.push(error("UnsupportedAgentSpecFormat", "A spec's name must end in .yaml, .yml or .json.", at));
  if (!file) return faults;
  if (file.bytes.length > SPEC_LIMITS.documentBytes) faults.push(documentTooLarge(path));
  else if (format === "json" && hasByteOrderMark(file)) {
    const message = "JSON must not start with a byte order mark. Save the file as UTF-8 without one.";
    faults.push(error("InvalidJson", message, { ...at, start: 0, end: 0 }));
  }
  return faults;
}

function syntaxCode(readerCode: string, json: boolean): string {
  if (readerCode === "yaml.too-many-aliases") return "DocumentTooLarge";
  if (!json || readerCode === "yaml.duplicate-key") return INVALID;
  return readerCode === "yaml.too-deep" ? "NestingTooDeep" : "InvalidJson";
}

/** A key that is pasted under `api_key` can end up as the name of a field or an alias. Only short words are shown. */
function withoutPastedKeys(faults: readonly Diagnostic[], { partial }: YamlDocument): Diagnostic[] {
  const key = nodeAt(partial, API_KEY_PATH);
  return faults.map((fault) => {
    if (!key || !isSpan(fault.at) || !touches(key, key.file, fault.at.start)) return fault;
    const message = fault.message.replace(/ "([^]*)"/, (quoted, name: string) =>
      /^[a-z_]{1,12}("|$)/.test(name) ? quoted : "",
    );
    return { ...fault, message };
  });
}

function specOf(root: YamlNode): AgentSpec {
  const textAt = (node: YamlNode, ...path: string[]): string | null => stringOf(nodeAt(node, path)) ?? null;
  const env = textAt(root, ...API_KEY_PATH, "env");
  return {
    version: 1,
    name: textAt(root, "name"),
    provider: {
      name: textAt(root, "provider", "name")!,
      model: textAt(root, "provider", "model")!,
      base_url: textAt(root, "provider", "base_url"),
      api_key: env === null ? null : { env },
    },
    system_prompt: textAt(root, "system_prompt"),
    instructions: stringsOf(fieldOf(root, "instructions")),
    capabilities: itemsOf(fieldOf(root, "capabilities")).map((entry) => ({
      id: textAt(entry, "id")!,
      loading: textAt(entry, "loading") as Loading | null,
      unload_policy: textAt(entry, "unload_policy") as UnloadPolicy | null,
    })),
  };
}
