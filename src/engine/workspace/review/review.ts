import type { FileEntry } from "../../files/entry.ts";
import { isNote } from "../../files/notes.ts";
import { childPath, isYamlOrJson, relativePath } from "../../files/path.ts";
import { diffTrees, type FileChange } from "../../files/plan.ts";
import { PIPELINES_FILE, RECORD_FILE } from "../../packages/kinds.ts";
import type { Dialect } from "../../yaml/dialect.ts";
import { CORE_YAML } from "../../yaml/dialects/core.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { PYYAML } from "../../yaml/dialects/pyyaml.ts";
import { readYaml } from "../../yaml/read.ts";
import type { DocumentRef } from "../documents.ts";
import { isFileOf } from "../subject.ts";
import type { Workspace } from "../workspace.ts";
import { documentFacts, needFacts } from "./document-facts.ts";
import { compareFacts, type Difference, type Fact, leafFacts } from "./facts.ts";

export interface DocumentReview {
  readonly document: DocumentRef;
  /** `no-effect`: values changed, but not the outcome, as when a later layer overrides them. */
  readonly status: "added" | "removed" | "changed" | "formatting" | "no-effect" | "unreadable";
  readonly differences: readonly Difference[];
}

export interface Review {
  /** Only those that differ. */
  readonly documents: readonly DocumentReview[];
  readonly needs: readonly Difference[];
  /** What changed in files that belong to no document. */
  readonly otherFiles: readonly Difference[];
}

export type Versions = readonly [before: Workspace, after: Workspace];

/** The facts of a version, or nothing if they cannot be told. */
type Source = (workspace: Workspace) => readonly Fact[] | undefined;

const DIALECTS = { deployment: GO_YAML, repository: PYYAML, core: PYYAML, spec: CORE_YAML, release: CORE_YAML };

/** What two versions of a workspace mean differently. `blanked` is the same two without their secrets. */
export function reviewWorkspaces(versions: Versions, blanked: Versions): Review {
  return new Reviewer(versions, blanked).review();
}

export function sameDocumentIn({ documents }: Workspace, { type, path, name }: DocumentRef): DocumentRef | undefined {
  return documents.find((each) => each.type === type && each.path === path && each.name === name);
}

class Reviewer {
  private readonly versions: Versions;
  private readonly blanked: Versions;
  private readonly changes: readonly FileChange[];
  private readonly claimed = new Set<FileChange>();

  constructor(versions: Versions, blanked: Versions) {
    this.versions = versions;
    this.blanked = blanked;
    this.changes = diffTrees(versions[0].tree, versions[1].tree).filter(
      ({ path, before, after }) => !isNote(path) && (before ?? after)!.kind !== "folder",
    );
  }

  review(): Review {
    const [before, after] = this.versions;
    const all = [...after.documents, ...before.documents.filter((each) => !sameDocumentIn(after, each))];
    const documents = all.flatMap((each) => this.document(each) ?? []);
    const otherFiles = this.changes
      .filter((change) => !this.claimed.has(change))
      .flatMap((change) => {
        const differences = this.file(change, change.path, CORE_YAML);
        return differences.length > 0
          ? differences
          : [{ area: "file" as const, label: change.path, before: "as it was", after: "formatting only" }];
      });
    return { documents, needs: this.compare(needFacts) ?? [], otherFiles };
  }

  private compare(source: Source): Difference[] | undefined {
    const [before, after] = this.versions.map(source);
    const blanked = (side: 0 | 1): readonly Fact[] | undefined =>
      this.blanked[side] === this.versions[side] ? undefined : (source(this.blanked[side]) ?? []);
    return before && after && compareFacts(before, after, blanked);
  }

  private document(document: DocumentRef): DocumentReview | undefined {
    const sides = this.versions.map((workspace) => sameDocumentIn(workspace, document));
    const files = this.changes.filter(({ path }) =>
      sides.some((side, index) => side && isFileOf(this.versions[index]!, side, path)),
    );
    for (const change of files) this.claimed.add(change);
    if (!sides[0] || !sides[1]) return { document, status: sides[0] ? "removed" : "added", differences: [] };

    const meaning = this.compare((workspace) => {
      const same = sameDocumentIn(workspace, document);
      return same && documentFacts(workspace, same);
    });
    const { type, path } = document;
    const folder = type === "core" || type === "repository" ? path : "";
    const differencesIn = (changes: readonly FileChange[]): Difference[] =>
      changes.flatMap((change) => this.file(change, relativePath(folder, change.path), DIALECTS[type]));
    if (!meaning)
      return files.length === 0 ? undefined : { document, status: "unreadable", differences: differencesIn(files) };

    const untold = files.filter((change) => !this.isToldByMeaning(document, change, meaning));
    const differences = meaning.concat(differencesIn(untold));
    if (differences.length > 0) return { document, status: "changed", differences };
    const sameValues = type === "release" || differencesIn(files).length === 0;
    return files.length === 0 ? undefined : { document, status: sameValues ? "formatting" : "no-effect", differences };
  }

  /** Whether the document's own facts already cover a file. Scripts, prompts and code they do not. */
  private isToldByMeaning(document: DocumentRef, { path }: FileChange, meaning: readonly Difference[]): boolean {
    if (document.type === "core")
      return (
        meaning.length > 0 && [PIPELINES_FILE, RECORD_FILE].some((name) => path === childPath(document.path, name))
      );
    if (document.type !== "deployment") return document.type === "release";
    return !this.versions.some((workspace) =>
      workspace.deployment(document).model?.sources.some((use) => use.path === path && use.content === "text"),
    );
  }

  /** Value by value for YAML and JSON, so that none are left if only the formatting changed. */
  private file({ path, before, after }: FileChange, label: string, dialect: Dialect): Difference[] {
    const at = after ? { file: path, start: 0, end: 0 } : undefined;
    if (before?.kind !== "file" || after?.kind !== "file")
      return [{ area: "file", label, before: before?.kind, after: after?.kind, at }];
    const mode = ({ executable }: FileEntry): string => (executable ? "executable" : "not executable");
    if (before.executable !== after.executable)
      return [{ area: "file", label, before: mode(before), after: mode(after), at }];
    const values: Source = ({ tree }) => {
      const file = isYamlOrJson(path) ? tree.file(path) : undefined;
      const root = file && readYaml(path, file, dialect).root;
      return root && leafFacts(root, { area: "field", label: `${label}: ` });
    };
    return this.compare(values) ?? [{ area: "file", label, before: "as it was", after: "edited", at }];
  }
}
