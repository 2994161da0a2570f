import { byCodePoint } from "../text/order.ts";
import { EMPTY_FOLDER, type Entry, type FileEntry, type FolderEntry, textFile, textOf } from "./entry.ts";
import { PatchedChildren } from "./patched-children.ts";
import { childPath, segmentsOf } from "./path.ts";

/** Linux gives up after as many, which also ends a loop of links. */
const MAX_LINKS_FOLLOWED = 40;

/** An immutable tree of files. A changed tree shares every untouched entry with the one it came from. */
export class FileTree {
  static readonly empty = new FileTree(EMPTY_FOLDER);

  protected readonly root: FolderEntry;

  constructor(root: FolderEntry) {
    this.root = root;
  }

  static ofTexts(texts: Readonly<Record<string, string>>): FileTree {
    return FileTree.empty.withAll(Object.entries(texts).map(([path, text]) => [path, textFile(text)]));
  }

  /** What is at exactly this path. No link is followed. */
  entry(path: string): Entry | undefined {
    let entry: Entry | undefined = this.root;
    for (const name of segmentsOf(path)) entry = entry?.kind === "folder" ? entry.children.get(name) : undefined;
    return entry;
  }

  /** The path with every link followed, or nothing if it leads nowhere. */
  realPath(path: string): string | undefined {
    const pending = segmentsOf(path).reverse();
    const reached: [name: string, entry: Entry][] = [];
    let linksFollowed = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      const folder = reached.at(-1)?.[1] ?? this.root;
      if (folder.kind !== "folder") return undefined;
      if (name === "..") {
        if (reached.pop() === undefined) return undefined;
        continue;
      }
      const entry = folder.children.get(name);
      if (entry === undefined) return undefined;
      if (entry.kind !== "link") {
        reached.push([name, entry]);
        continue;
      }
      if (++linksFollowed > MAX_LINKS_FOLLOWED) return undefined;
      if (entry.target.startsWith("/")) reached.length = 0;
      pending.push(...segmentsOf(entry.target).reverse());
    }
    return reached.map(([name]) => name).join("/");
  }

  /** What a program finds when it opens the path: links are followed. */
  opened(path: string): Entry | undefined {
    const direct = this.entry(path);
    if (direct && direct.kind !== "link") return direct;
    const real = this.realPath(path);
    return real === undefined ? undefined : this.entry(real);
  }

  file(path: string): FileEntry | undefined {
    const entry = this.opened(path);
    return entry?.kind === "file" ? entry : undefined;
  }

  text(path: string): string | undefined {
    const file = this.file(path);
    return file && textOf(file);
  }

  /** A folder's entries in code point order; none if it is no folder. */
  list(path: string): [name: string, entry: Entry][] {
    const entry = this.opened(path);
    return entry?.kind === "folder" ? sortedChildren(entry) : [];
  }

  /** Everything below a folder, depth first in code point order. Links below it are not followed. */
  walk(path = "", skip?: (name: string, entry: Entry) => boolean): [path: string, entry: Entry][] {
    const found: [string, Entry][] = [];
    const visit = (folder: string, children: [string, Entry][]): void => {
      for (const [name, entry] of children) {
        if (skip?.(name, entry)) continue;
        found.push([childPath(folder, name), entry]);
        if (entry.kind === "folder") visit(childPath(folder, name), sortedChildren(entry));
      }
    };
    visit(path, this.list(path));
    return found;
  }

  /** Puts an entry at a path, making the folders on the way; `null` removes what is there. */
  with(path: string, entry: Entry | null): FileTree {
    return this.withAll([[path, entry]]);
  }

  withText(path: string, text: string): FileTree {
    return this.with(path, textFile(text, this.file(path)));
  }

  /** Like `with` for each in turn, but copies each folder only once. */
  withAll(entries: Iterable<readonly [path: string, entry: Entry | null]>): FileTree {
    const drafts = new Map<Entry | undefined, Map<string, Entry> | PatchedChildren>();
    const draftOf = (entry: Entry | undefined): FolderEntry => {
      if (entry?.kind === "folder" && drafts.has(entry)) return entry;
      const old = (entry?.kind === "folder" ? entry : EMPTY_FOLDER).children;
      const children = old instanceof Map ? new Map<string, Entry>(old) : new PatchedChildren(old);
      const draft: FolderEntry = { kind: "folder", children };
      drafts.set(draft, children);
      return draft;
    };
    const root = draftOf(this.root);
    for (const [path, entry] of entries) {
      const names = segmentsOf(path);
      const last = names.pop();
      if (last === undefined) throw new RangeError("The root of a tree cannot be replaced.");
      if (entry === null && new FileTree(root).entry(path) === undefined) continue;
      let children = drafts.get(root)!;
      for (const name of names) {
        const folder = draftOf(children.get(name));
        children.set(name, folder);
        children = drafts.get(folder)!;
      }
      if (entry === null) children.delete(last);
      else children.set(last, entry);
    }
    return new FileTree(root);
  }
}

export function sortedChildren(folder: FolderEntry): [name: string, entry: Entry][] {
  return [...folder.children].sort(([a], [b]) => byCodePoint(a, b));
}
