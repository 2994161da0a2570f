import { groupBy } from "../collections/group.ts";
import { oncePer } from "../collections/memo.ts";
import { foldersUpFrom, nameOf, parentOf } from "../files/path.ts";
import type { Member, SecretSlot } from "../release/manifest.ts";
import { type Diagnostic, info, warning } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import { byCodePoint } from "../text/order.ts";
import { REDACTED } from "../text/secret-words.ts";
import type { Span } from "../text/span.ts";
import type { DocumentRef } from "./documents.ts";
import type { Workspace } from "./workspace.ts";

/** One thing that the workspace expects from outside. */
export interface Need extends Omit<NeedUse, "at"> {
  /** Sorted by file and position. */
  readonly usedBy: readonly Span[];
}

/** Sorted by `from` and then by name. One secret use makes a need secret, and one required use makes it required. */
export function gatherNeeds(uses: readonly NeedUse[]): Need[] {
  const sorted = uses.toSorted(
    (a, b) =>
      byCodePoint(a.from, b.from) ||
      byCodePoint(a.name, b.name) ||
      byCodePoint(a.at.file, b.at.file) ||
      a.at.start - b.at.start,
  );
  const needs: { from: NeedUse["from"]; name: string; secret: boolean; optional: boolean; usedBy: Span[] }[] = [];
  for (const { from, name, secret, optional, at } of sorted) {
    if (needs.at(-1)?.from !== from || needs.at(-1)?.name !== name)
      needs.push({ from, name, secret, optional, usedBy: [] });
    const need = needs.at(-1)!;
    need.secret ||= secret;
    need.optional &&= optional;
    // Stacks that share a layer each report its uses.
    if (need.usedBy.at(-1)?.file !== at.file || need.usedBy.at(-1)?.start !== at.start) need.usedBy.push(at);
  }
  return needs;
}

/** The slot that would supply a need. A secret from another store has none. */
export function slotFor({ from, name }: Pick<Need, "from" | "name">): SecretSlot | undefined {
  // A masked name is a pasted key, which no slot can supply.
  return from === "store" || name === REDACTED
    ? undefined
    : { target: from === "env" ? "environment" : "file", destination: name };
}

export function supplies({ fields }: Member<SecretSlot>, need: Pick<Need, "from" | "name">): boolean {
  return fields.target.value === slotFor(need)?.target && fields.destination.value === need.name;
}

/** The folder that holds a release's `.a3s`; a manifest elsewhere covers its own folder. */
function folderCoveredBy(release: string): string {
  const folder = parentOf(release);
  return nameOf(folder) === ".a3s" ? parentOf(folder) : folder;
}

const releasesByFolder = oncePer(({ documents }: Workspace) =>
  groupBy(
    documents.flatMap(({ type, path }) => (type === "release" ? [path] : [])),
    folderCoveredBy,
  ),
);

/** The deepest releases above a path. There are several only if one folder has several manifests. */
export function releasesCovering(workspace: Workspace, path: string): string[] {
  const releases = releasesByFolder(workspace);
  return (
    foldersUpFrom(path)
      .map((folder) => releases.get(folder))
      .find(Boolean) ?? []
  );
}

const documentsByRelease = oncePer((workspace: Workspace) =>
  groupBy(
    workspace.documents.filter(({ type }) => type !== "release"),
    ({ path }) => releasesCovering(workspace, path)[0] ?? "",
  ),
);

function documentsCoveredBy(workspace: Workspace, release: string): DocumentRef[] {
  const [first = release] = releasesCovering(workspace, folderCoveredBy(release));
  return documentsByRelease(workspace).get(first) ?? [];
}

/** Where a release and the documents that it covers disagree. */
export function coverageFaults(workspace: Workspace, release: string): Diagnostic[] {
  const manifest = workspace.release(release).admitted?.manifest;
  const covered = documentsCoveredBy(workspace, release);
  if (!manifest || covered.length === 0) return [];
  const needs = gatherNeeds(covered.flatMap((each) => workspace.findingsOf(each).needs));
  const { workspace: files, persistent_data: durable } = manifest.storage.fields;
  const storage = covered.flatMap((each) => (each.type === "deployment" ? workspace.verdictOn(each).storage : []));

  return [
    ...needs
      .filter((need) => need.secret && slotFor(need) && !manifest.secret.some((slot) => supplies(slot, need)))
      .flatMap(({ name, optional, usedBy }) =>
        usedBy.map((at) =>
          (optional ? info : warning)(
            "needs.no-slot",
            `The secret ${name} has no slot in the release, so nothing will supply it. Add a slot.`,
            at,
          ),
        ),
      ),
    ...manifest.secret
      .filter((slot) => !needs.some((need) => supplies(slot, need)))
      .map(({ at }) => info("needs.unused-slot", "No document that this release covers needs this slot.", at)),
    ...(durable.value === "none" ? storage.filter(({ keeps }) => keeps === "checkpoints") : []).map(({ at }) =>
      info(
        "needs.storage",
        'This keeps checkpoints, but the release has persistent_data = "none", so they will not outlive it.',
        at,
      ),
    ),
    ...(files.value === "read_only" ? storage.filter(({ keeps }) => keeps === "workspace") : []).map(({ at }) =>
      info(
        "needs.storage",
        'This is a local workspace, but the release has workspace = "read_only", so nothing can be written to it.',
        at,
      ),
    ),
  ];
}
