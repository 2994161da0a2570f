import type { Diagnostic } from "../text/diagnostic.ts";
import { byCodePoint } from "../text/order.ts";
import { type Children, EMPTY_FOLDER, type Entry, sameBytes } from "./entry.ts";
import { differingNames } from "./patched-children.ts";
import { childPath } from "./path.ts";
import type { FileTree } from "./tree.ts";

/** One path, before and after. A folder here is always empty: what it holds has changes of its own. */
export interface FileChange {
  readonly path: string;
  readonly before: Entry | null;
  readonly after: Entry | null;
}

/** What an operation would do. It touches no storage, and has no changes if it has an error. */
export interface Plan {
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
}

export function planBetween(before: FileTree, after: FileTree, diagnostics: readonly Diagnostic[] = []): Plan {
  return { changes: diffTrees(before, after), diagnostics };
}

export function refusal(...diagnostics: readonly Diagnostic[]): Plan {
  return { changes: [], diagnostics };
}

/** Sorted so that a folder comes before what it holds. Entries that the trees share are not looked into. */
export function diffTrees(before: FileTree, after: FileTree): FileChange[] {
  const changes: FileChange[] = [];
  const compare = (path: string, old: Entry | null, next: Entry | null): void => {
    if (old === next) return;
    if (!sameEntry(old, next)) changes.push({ path, before: shallow(old), after: shallow(next) });
    const [oldChildren, nextChildren] = [childrenOf(old), childrenOf(next)];
    for (const name of differingNames(oldChildren, nextChildren).sort(byCodePoint)) {
      compare(childPath(path, name), oldChildren.get(name) ?? null, nextChildren.get(name) ?? null);
    }
  };
  compare("", before.entry("") ?? null, after.entry("") ?? null);
  return changes;
}

export function applyChanges(tree: FileTree, changes: readonly Pick<FileChange, "path" | "after">[]): FileTree {
  return tree.withAll(changes.map(({ path, after }) => [path, after]));
}

export function invertChanges(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** Two folders are the same here whatever they hold. */
export function sameEntry(a: Entry | null, b: Entry | null): boolean {
  if (a?.kind === "file" && b?.kind === "file") return a.executable === b.executable && sameBytes(a.bytes, b.bytes);
  if (a?.kind === "link" && b?.kind === "link") return a.target === b.target;
  return a?.kind === b?.kind;
}

function shallow(entry: Entry | null): Entry | null {
  return entry?.kind === "folder" ? EMPTY_FOLDER : entry;
}

function childrenOf(entry: Entry | null): Children {
  return (entry?.kind === "folder" ? entry : EMPTY_FOLDER).children;
}
