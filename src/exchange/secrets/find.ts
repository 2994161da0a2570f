import { groupBy } from "../../engine/collections/group.ts";
import { type FileEntry, linesOf, textOf } from "../../engine/files/entry.ts";
import { foldersUpFrom, isYamlOrJson, joinPath, nameOf } from "../../engine/files/path.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { LIMITS } from "../../engine/limits.ts";
import { isSecretKey } from "../../engine/text/secret-words.ts";
import { CORE_YAML } from "../../engine/yaml/dialects/core.ts";
import { PYYAML } from "../../engine/yaml/dialects/pyyaml.ts";
import { readYaml } from "../../engine/yaml/read.ts";
import { outgoingEntries } from "../outgoing.ts";
import { findByShape, isPrivateKeyFile } from "./anywhere.ts";
import { findInComments } from "./comments.ts";
import { type FileKnowledge, findInDocument } from "./document.ts";
import {
  because,
  type Hit,
  type SecretFinding,
  type SecretKnowledge,
  type SecretReason,
  type Stretch,
} from "./finding.ts";
import { findInLines, type TextKind } from "./lines.ts";

const SECRET_NAMES: readonly [name: RegExp, reason: SecretReason][] = [
  [/^\.env(?!\.example$)(rc$|[^a-z]|$)|.\.env$/i, "env-file"],
  [/^(\.core)?\.git$/, "git-history"],
  [/^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(key|p12|pfx|jks|keystore)$/i, "private-key"],
];

const CODE_FILE = /\.(pyi?|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|h|cpp|php|lua|swift|zig|css|html?|vue|svg)$/i;
const PROSE_FILE = /\.(md|mdx|rst|adoc)$/i;

/**
 * Every secret in a workspace, or `only` in some of its files, by file and then by position. Links, zips and masking
 * all go by this.
 */
export function findSecrets(
  tree: FileTree,
  knowledge: SecretKnowledge = {},
  only?: readonly string[],
): SecretFinding[] {
  const real = (path: string): string => tree.realPath(path) ?? joinPath(path);
  const places = groupBy(knowledge.places ?? [], ({ file }) => real(file));
  const literals = groupBy(knowledge.literals ?? [], ({ file }) => real(file));
  const entries = outgoingEntries(tree);

  // What a link of a secret name or in a store leads to is as secret as a file there would be.
  const secretPaths = new Map<string, SecretReason>(knowledge.storeFolders?.map((base) => [real(base), "file-store"]));
  const inherited = (path: string): SecretReason | undefined =>
    foldersUpFrom(path)
      .map((folder) => secretPaths.get(folder))
      .find(Boolean);
  for (const [path, { kind }] of entries) {
    const name = nameOf(path);
    const named = SECRET_NAMES.find(([pattern]) => pattern.test(name))?.[1];
    const reason = kind === "link" ? (named ?? inherited(path)) : named;
    if (reason && !(kind === "folder" && reason === "private-key")) secretPaths.set(real(path), reason);
  }

  const wanted = only && new Set(only.map(real));
  const searched = wanted ? entries.filter(([path]) => wanted.has(path)) : entries;
  let leftOut: string | undefined;
  return searched.flatMap(([file, entry]): SecretFinding[] => {
    if (leftOut !== undefined && file.startsWith(leftOut)) return [];
    const reason = inherited(file);
    // A store's folders stay, so that its `base` still leads somewhere.
    if (reason && !(reason === "file-store" && entry.kind === "folder")) {
      leftOut = `${file}/`;
      return [{ file, reason }];
    }
    if (entry.kind !== "file") return [];
    return findInFile(file, entry, {
      places: places.get(file) ?? [],
      literals: literals.get(file) ?? [],
      isSecret: (path) => isSecretKey(String(path.at(-1))) && !knowledge.isPlain?.(file, path),
    });
  });
}

function findInFile(file: string, entry: FileEntry, known: FileKnowledge): SecretFinding[] {
  const text = textOf(entry);
  if (text === undefined) {
    const reason = reasonToLeaveOut(file, entry.bytes, known);
    return reason ? [{ file, reason }] : [];
  }
  if (isPrivateKeyFile(text)) return [{ file, reason: "private-key" }];
  const hits = findInData(file, entry, known) ?? findInText(file, text, known);
  if (!hits) return [{ file, reason: "unlocated-answer" }];
  return withoutOverlaps([...hits, ...findByShape(text)]).map(({ reason, ...stretch }) => ({
    file,
    reason,
    span: { ...stretch, line: linesOf(entry).positionAt(stretch.start).line },
  }));
}

/** Nothing if the file is not YAML or JSON that parses. */
function findInData(file: string, entry: FileEntry, known: FileKnowledge): Hit[] | undefined {
  if (!isYamlOrJson(file) && known.places.length + known.literals.length === 0) return undefined;
  for (const dialect of [CORE_YAML, PYYAML]) {
    const document = readYaml(file, entry, dialect);
    if (document.root) return findInDocument(document, document.root, known);
  }
  return undefined;
}

export function textKindOf(file: string): TextKind {
  return CODE_FILE.test(file) ? "code" : PROSE_FILE.test(file) ? "prose" : "settings";
}

/** Nothing if the text holds an answer that only parsing could locate. */
function findInText(file: string, text: string, known: FileKnowledge): Hit[] | undefined {
  const kind = textKindOf(file);
  const under = (isSecret: (key: string) => boolean): Stretch[] => [
    ...findInLines(text, kind, isSecret),
    ...findInComments(kind === "settings" ? text : "", isSecret),
  ];

  const answerKeys = new Set(known.places.map(({ path }) => path?.findLast((step) => typeof step === "string")));
  const unseen = new Set(answerKeys);
  const answers = answerKeys.size === 0 ? [] : under((key) => unseen.delete(key) || answerKeys.has(key));
  if (unseen.size > 0) return undefined;

  // Which option a default belongs to cannot be told here, so one secret option costs every default.
  const hasSecretOption = /\bsecret["']?: *(true|yes|on)\b|\btype["']?: *["']?secret\b/i.test(text);
  const defaults = hasSecretOption ? under((key) => key === "default") : [];
  const literals = known.literals.map(({ start, end }): Stretch => ({ start, end, form: "value" }));
  const keyed = under((key) => known.isSecret([key]));
  return [
    ...because("secret-field", literals),
    ...because("secret-answer", answers),
    ...because("secret-default", defaults),
    ...because("secret-key", keyed),
  ];
}

/** A file that is too large to edit, or is not UTF-8, cannot be blanked in part. */
function reasonToLeaveOut(file: string, bytes: Uint8Array, known: FileKnowledge): SecretReason | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  if (known.places.length > 0) return "unlocated-answer";
  if (!encoding && !isYamlOrJson(file) && bytes.subarray(0, 8192).includes(0)) return undefined;
  if (bytes.length > LIMITS.linkBytes) return "unchecked";
  const text = new TextDecoder(encoding).decode(bytes);
  return isPrivateKeyFile(text) ? "private-key" : (findInText(file, text, known)?.[0] ?? findByShape(text)[0])?.reason;
}

function withoutOverlaps(hits: Hit[]): Hit[] {
  const kept: Hit[] = [];
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || hit.start >= last.end) kept.push(hit);
    else if (hit.end > last.end)
      kept[kept.length - 1] = { ...last, end: hit.end, form: last.form === "value" ? "value" : "text" };
  }
  return kept;
}
