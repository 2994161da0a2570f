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

/** Keeps the latest result under each key for as long as the files that it read stay the same. */
export class ReadCache {
  readonly #results = new Map<string, { watched: WatchedTree; value: unknown }>();

  get<Value>(key: string, tree: FileTree, compute: (tree: FileTree) => Value): Value {
    const known = this.#results.get(key);
    if (known?.watched.agreesWith(tree)) return known.value as Value;
    const watched = new WatchedTree(tree.entry("") as FolderEntry);
    const value = compute(watched);
    this.#results.set(key, { watched, value });
    return value;
  }
}
