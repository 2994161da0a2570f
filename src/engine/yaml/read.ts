import { oncePer } from "../collections/memo.ts";
import { type FileEntry, hasByteOrderMark, sizeOf, textOf } from "../files/entry.ts";
import { inMebibytes, LIMITS } from "../limits.ts";
import { type Diagnostic, error, isError } from "../text/diagnostic.ts";
import { findForbiddenCharacter, findSeparatingTabs } from "./characters.ts";
import { Composer } from "./compose.ts";
import type { Dialect } from "./dialect.ts";
import { findJsonError } from "./json.ts";
import type { AliasUse, Anchor, OuterAnchors, YamlNode } from "./node.ts";
import { reparse } from "./reparse.ts";
import { parseSyntax } from "./syntax.ts";

export interface YamlDocument {
  readonly file: string;
  readonly text: string;
  readonly dialect: Dialect;
  /** Whether the text is held to strict JSON. */
  readonly json: boolean;
  /** What the real reader gets; absent if it would refuse the text. An empty text is a null scalar. */
  readonly root: YamlNode | undefined;
  /** As much as could be read, also of a broken text: for the editor, never for a verdict. */
  readonly partial: YamlNode | undefined;
  /** Whether line breaks in brackets or quotes may have been hidden from the parser. */
  readonly folded: boolean;
  readonly anchors: readonly Anchor[];
  readonly aliases: readonly AliasUse[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What each alias stands for, by the alias's offset. */
export const anchorsByAlias = oncePer(
  ({ aliases }: YamlDocument): ReadonlyMap<number, YamlNode> =>
    new Map(aliases.map(({ alias, anchored }) => [alias.start, anchored])),
);

/** Reads YAML, or with `json` strict JSON, into a located tree. Never throws on bad input. */
export function parseYaml(
  file: string,
  text: string,
  dialect: Dialect,
  json = opensAsJson(text, dialect),
  outer?: OuterAnchors,
): YamlDocument {
  const refused = json ? findJsonError(file, text) : findForbiddenCharacter(file, text, dialect);
  const syntax = parseSyntax(file, text, dialect);
  const composer = new Composer(file, text, syntax, dialect, json, outer);
  const partial = composer.document();
  const tabs = dialect.separatingTabs ? [] : findSeparatingTabs(file, text, syntax.events);
  // Each stage's faults would only be echoed by the next.
  const diagnostics = refused
    ? [refused]
    : syntax.errors.length > 0
      ? syntax.errors
      : [...tabs, ...composer.diagnostics];
  const root = diagnostics.some(isError) ? undefined : partial;
  const { anchors, aliases } = composer;
  return { file, text, dialect, json, root, partial, folded: syntax.folded, anchors, aliases, diagnostics };
}

function opensAsJson(text: string, dialect: Dialect): boolean {
  return dialect.braceMeansJson && /^\s*\{/.test(text);
}

const documents = new WeakMap<FileEntry, YamlDocument[]>();

/** Below this length, parsing afresh takes less than a millisecond. */
const WORTH_REPARSING = 16_000;
const MAX_BASES = 4;
/** The latest faultless reading of the large files that were read last, which the next reading starts from. */
let bases: YamlDocument[] = [];

function parseLarge(path: string, text: string, dialect: Dialect): YamlDocument {
  const base = bases.find((each) => each.file === path && each.dialect === dialect);
  const document =
    (base && reparse(base, text, (file, part, outer) => parseYaml(file, part, dialect, false, outer))) ??
    parseYaml(path, text, dialect, false);
  if (document.diagnostics.length === 0)
    bases = [document, ...bases.filter((each) => each !== base)].slice(0, MAX_BASES);
  return document;
}

/** Like `parseYaml` for a file's bytes. An unchanged file is parsed once. */
export function readYaml(path: string, file: FileEntry, dialect: Dialect, json?: boolean): YamlDocument {
  const text = textOf(file);
  if (text === undefined) return unreadable(path, file, dialect);
  json ??= opensAsJson(text, dialect) && !hasByteOrderMark(file);
  const known = documents.get(file) ?? [];
  let document = known.find((each) => each.file === path && each.dialect === dialect && each.json === json);
  if (!document) {
    document =
      json || text.length < WORTH_REPARSING ? parseYaml(path, text, dialect, json) : parseLarge(path, text, dialect);
    documents.set(file, [...known, document]);
  }
  return document;
}

function unreadable(file: string, entry: FileEntry, dialect: Dialect): YamlDocument {
  const fault =
    sizeOf(entry) > LIMITS.analysedFileBytes
      ? error("file.too-large", `This file is larger than the limit of ${inMebibytes(LIMITS.analysedFileBytes)}.`, {
          file,
        })
      : error("file.encoding", "This file is not valid UTF-8. Save it as UTF-8.", { file });
  return {
    file,
    text: "",
    dialect,
    json: false,
    root: undefined,
    partial: undefined,
    folded: false,
    anchors: [],
    aliases: [],
    diagnostics: [fault],
  };
}
