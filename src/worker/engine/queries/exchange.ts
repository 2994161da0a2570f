import { isWithin, nameOf } from "../../../engine/files/path.ts";
import { FileTree } from "../../../engine/files/tree.ts";
import { isCoreId, readCore } from "../../../engine/packages/cores/core.ts";
import { coreFamily, parentCores } from "../../../engine/packages/cores/family.ts";
import { readRecord } from "../../../engine/packages/installing/record.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { excerptFor } from "../../../exchange/excerpt.ts";
import { type Failure, failure } from "../../../exchange/failure.ts";
import { encodeLink, type LinkState } from "../../../exchange/link/link.ts";
import { outgoingEntries } from "../../../exchange/outgoing.ts";
import { packTree } from "../../../exchange/pack.ts";
import { shareableAnswers } from "../../../exchange/secrets/answers.ts";
import { filesWithoutSecrets, secretsOf } from "../../../exchange/secrets/blanked-workspace.ts";
import type { SecretFinding, SecretReason } from "../../../exchange/secrets/finding.ts";
import { writeZip } from "../../../exchange/zip/write.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

/** Chromium opens no longer address than 2 MiB. */
const MAX_FRAGMENT_LENGTH = 2_000_000;
const MAX_LISTED_SECRETS = 200;

export type ExportType = "core" | "repository";

/** Without one, the whole workspace. */
export interface ExportPart {
  readonly type: ExportType;
  readonly path: string;
}

/** Where secrets are. Without a line, the whole file or folder is one. */
export interface SecretList {
  readonly count: number;
  readonly listed: readonly { readonly file: string; readonly line?: number; readonly reason: SecretReason }[];
}

interface Link {
  readonly ok: true;
  readonly fragment: string;
  readonly fileCount: number;
  readonly blanked: SecretList;
}

function listOf(findings: readonly SecretFinding[]): SecretList {
  const listed = findings.slice(0, MAX_LISTED_SECRETS);
  return {
    count: findings.length,
    listed: listed.map(({ file, reason, span }) => ({ file, reason, line: span?.line })),
  };
}

/** Each folder of the zip, and its name there. A core's are as they stand in `agents/`. */
function foldersOf(tree: FileTree, { type, path }: ExportPart): [folder: string, name: string][] {
  if (type === "repository") return [[path, nameOf(path) || "repository"]];
  return coreFamily(tree, path).map((folder) => {
    const { id } = readCore(tree, folder);
    return [folder, isCoreId(id) ? id : "core"];
  });
}

export const exchangeQueries = {
  packedFiles: ({ tree }: Workspace): PackedTree => packTree(tree),

  /** What there is to export, and the obvious choice: the open one, the only one, or the only one with installs. */
  exportChoices(
    { tree, documents }: Workspace,
    { type, open }: { type: ExportType; open?: string },
  ): { paths: string[]; obvious?: string } {
    const paths = documents.flatMap((each) => (each.type === type ? each.path : []));
    const parents = type === "core" ? parentCores(tree, paths) : paths;
    const candidates = [
      paths.filter((path) => open !== undefined && isWithin(path, open)).slice(-1),
      parents,
      parents.filter((path) => readRecord(tree, path).packages.length > 0),
    ];
    return { paths, obvious: candidates.find(({ length }) => length === 1)?.[0] };
  },

  /** Makes no zip that would hold a secret until `secrets` says what to do with them. */
  exportZip(
    workspace: Workspace,
    { part, secrets }: { part?: ExportPart; secrets?: "keep" | "blank" },
  ): { zip: Uint8Array; name?: string } | { secrets: SecretList } {
    const folders = part && foldersOf(workspace.tree, part);
    const inside = (secrets === "keep" ? [] : secretsOf(workspace)).filter(
      ({ file }) => folders?.some(([folder]) => isWithin(folder, file) || isWithin(file, folder)) ?? true,
    );
    if (inside.length > 0 && !secrets) return { secrets: listOf(inside) };
    const tree = inside.length > 0 ? filesWithoutSecrets(workspace) : workspace.tree;
    if (!folders) return { zip: writeZip(tree) };
    const packed = FileTree.empty.withAll(folders.map(([folder, name]) => [name, tree.entry(folder) ?? null]));
    return { zip: writeZip(packed), name: folders[0]![1] };
  },

  /** A link to the workspace, or `only` to one file with what it needs. It never holds a secret. */
  shareLink(workspace: Workspace, { state, only }: { state: LinkState; only?: string }): Link | Failure {
    const clean = filesWithoutSecrets(workspace);
    const tree = only === undefined ? clean : excerptFor(workspace, only, clean);
    const original = only === undefined ? workspace.tree : excerptFor(workspace, only, workspace.tree);
    const link = encodeLink(tree, { ...state, answers: shareableAnswers(tree, state.answers) });
    if (!link.ok) return link;
    if (link.fragment.length > MAX_FRAGMENT_LENGTH)
      return failure(
        "link.too-large",
        "This link would be longer than browsers open. Share fewer files, or use a zip.",
      );
    return {
      ...link,
      fileCount: outgoingEntries(tree).filter(([, { kind }]) => kind !== "folder").length,
      blanked: listOf(secretsOf(workspace).filter(({ file }) => original.entry(file))),
    };
  },
} satisfies Handlers;
