import type { Entry, FolderEntry } from "../files/entry.ts";
import { FileTree } from "../files/tree.ts";

/** A tree that notes what is asked of it. All its other readers go through these two. */
class WatchedTree extends FileTree {
  readonly entries = new Map<string, Entry | undefined>();
  readonly realPaths = new Map<string, string | undefined>();

  override entry(path: string): Entry | undefined {
    const entry = super.entry(path);
    this.entries.set(path, entry);
    return entry;
  }

  override realPath(path: string): string | undefined {
    const real = super.realPath(path);
    this.realPaths.set(path, real);
    return real;
  }

  agreesWith(tree: FileTree): boolean {
    return (
      [...this.entries].every(([path, entry]) => tree.entry(path) === entry) &&
      [...this.realPaths].every(([path, real]) => tree.realPath(path) === real)
    );
  }
}

/** A result, and the files that it was worked out from. */
export class Derived<Value> {
  readonly tree: FileTree;
  readonly value: Value;
  readonly #watched: WatchedTree;

  constructor(tree: FileTree, compute: (tree: FileTree) => Value) {
    this.tree = tree;
    this.#watched = new WatchedTree(tree.entry("") as FolderEntry);
    this.value = compute(this.#watched);
  }

  /** Whether that tree would give the same. */
  holdsFor(tree: FileTree): boolean {
    return this.#watched.agreesWith(tree);
  }
}

/** Keeps the latest result under each key for as long as the files that it read stay the same. */
export class ReadCache {
  readonly #results = new Map<string, Derived<unknown>>();

  get<Value>(key: string, tree: FileTree, compute: (tree: FileTree) => Value): Value {
    if (!this.#results.get(key)?.holdsFor(tree)) this.#results.set(key, new Derived(tree, compute));
    return this.#results.get(key)!.value as Value;
  }
}
