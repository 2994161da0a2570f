import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join, parse, resolve, sep } from "node:path";
import type { Children, Entry, FileEntry } from "../engine/files/entry.ts";
import { relativePath } from "../engine/files/path.ts";
import { FileTree } from "../engine/files/tree.ts";
import { type Diagnostic, error } from "../engine/text/diagnostic.ts";

/** The whole disk as a tree that is read on demand, so that the engine sees it as it sees a workspace. */
export class Disk {
  readonly #root = parse(process.cwd()).root;
  readonly tree = new FileTree({ kind: "folder", children: new DiskChildren(this.#root) });

  /** The tree path of an argument. */
  pathOf(argument: string): string {
    return resolve(argument).slice(this.#root.length).replaceAll(sep, "/");
  }

  /** A tree path as the user would write it: from the current folder, with `/`. */
  spell(path: string): string {
    return relativePath(this.pathOf("."), path) || ".";
  }

  /** Nothing if there is no file or it cannot be read, for a format that has its own code for that. */
  readableFile(path: string): FileEntry | undefined {
    try {
      const file = this.tree.file(path);
      return file?.bytes && file;
    } catch {
      return undefined;
    }
  }

  /** What the disk refused, as a diagnostic. Anything else is thrown on. */
  faultOf(thrown: unknown): Diagnostic {
    const { syscall, code, path, message } = thrown as NodeJS.ErrnoException;
    if (syscall === undefined && code !== "ERR_FS_FILE_TOO_LARGE") throw thrown;
    return error("file.io", message, path === undefined ? undefined : { file: this.pathOf(path) });
  }

  /** A tree path as the operating system takes it. */
  nativePath(path: string): string {
    return join(this.#root, path);
  }
}

class DiskChildren implements Children {
  readonly #folder: string;
  readonly #known = new Map<string, Entry | undefined>();
  /** Read once: if two listings differed, a plan would take another program's changes for its own. */
  #listing: Dirent[] | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get(name: string): Entry | undefined {
    if (!this.#known.has(name)) {
      const path = join(this.#folder, name);
      const stats = name === ".." || name.includes("\0") ? undefined : statsOf(path);
      this.#known.set(name, stats && entryOf(path, stats));
    }
    return this.#known.get(name);
  }

  *[Symbol.iterator](): Iterator<[string, Entry]> {
    this.#listing ??= readdirSync(this.#folder, { withFileTypes: true });
    for (const found of this.#listing) {
      if (!this.#known.has(found.name)) this.#known.set(found.name, entryOf(join(this.#folder, found.name), found));
      const entry = this.#known.get(found.name);
      if (entry) yield [found.name, entry];
    }
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "ENAMETOOLONG") return undefined;
    throw thrown;
  }
}

/** Sockets, pipes and devices are passed over: reading one could block for ever. */
function entryOf(path: string, found: Stats | Dirent): Entry | undefined {
  if (found.isDirectory()) return { kind: "folder", children: new DiskChildren(path) };
  if (found.isSymbolicLink()) return { kind: "link", target: readlinkSync(path) };
  return found.isFile() ? new DiskFile(path) : undefined;
}

class DiskFile implements FileEntry {
  readonly kind = "file";
  readonly #path: string;
  #bytes: Uint8Array | undefined;
  #stats: Stats | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  get bytes(): Uint8Array {
    return (this.#bytes ??= readFileSync(this.#path));
  }

  get size(): number {
    return this.#bytes?.length ?? this.#stat().size;
  }

  get executable(): boolean {
    return (this.#stat().mode & 0o100) !== 0;
  }

  #stat(): Stats {
    return (this.#stats ??= lstatSync(this.#path));
  }
}
