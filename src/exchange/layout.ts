import type { Entry } from "../engine/files/entry.ts";
import { NOTES_FOLDER } from "../engine/files/notes.ts";
import { nameOf, parentOf, segmentsOf } from "../engine/files/path.ts";
import { inMebibytes, LIMITS } from "../engine/limits.ts";
import { type Failure, failure, quoted } from "./failure.ts";
import type { PackedEntry } from "./pack.ts";

/** What a zip, a picker or a link says of an entry before any of it is read. */
export interface Listed {
  readonly path: string;
  readonly folder: boolean;
  readonly size: number;
}

export interface Layout<Item> {
  readonly ok: true;
  /** Each before those that it holds. */
  readonly folders: readonly string[];
  readonly files: readonly (readonly [path: string, item: Item])[];
  /** The new paths of files whose own were taken. */
  readonly renamed: readonly string[];
}

/** Gives each entry a clean path of its own, drops litter, and holds the whole to a workspace's limits. */
export function layOut<Item extends Listed>(items: readonly Item[]): Layout<Item> | Failure {
  const folders = new Set<string>();
  const files: [string, Item][] = [];
  let bytes = 0;
  for (const item of items) {
    const names = namesOf(item.path);
    if (!Array.isArray(names)) return names;
    // The folder that held litter stays, since a package's hash covers empty folders.
    const litter = names.findIndex(isLitter);
    const path = (litter < 0 ? names : names.slice(0, litter)).join("/");
    const isFile = !item.folder && litter < 0;
    if (isFile && path === "") return unsafePath(item.path);
    for (
      let folder = isFile ? parentOf(path) : path;
      folder !== "" && !folders.has(folder);
      folder = parentOf(folder)
    ) {
      folders.add(folder);
    }
    if (isFile) {
      files.push([path, item]);
      bytes += item.size;
    }
    if (Math.max(files.length, folders.size) > LIMITS.workspaceFiles) return tooManyFiles();
    if (bytes > LIMITS.workspaceBytes) {
      const limit = inMebibytes(LIMITS.workspaceBytes);
      return failure("import.too-large", `These files pass a workspace's limit of ${limit}. Leave the largest out.`);
    }
  }
  return { ok: true, folders: [...folders].sort(), files, renamed: renameClashes(files, folders) };
}

export function listedOf(entries: readonly PackedEntry[]): (Listed & { readonly entry: Entry | null })[] {
  return entries.map(([path, entry]) => ({
    path,
    entry,
    folder: entry?.kind === "folder",
    size: entry?.kind === "file" ? entry.bytes.length : 0,
  }));
}

export function tooManyFiles(): Failure {
  const limit = LIMITS.workspaceFiles.toLocaleString("en");
  return failure(
    "import.too-many-files",
    `A workspace holds at most ${limit} files and as many folders. Leave out folders such as node_modules and .git.`,
  );
}

function namesOf(written: string): string[] | Failure {
  const path = written.replaceAll("\\", "/");
  const names = segmentsOf(path);
  if (/^(\/|[a-z]:\/)|\0/i.test(path) || names.includes("..")) return unsafePath(written);
  if (names.length <= LIMITS.nesting) return names;
  return failure("import.too-deep", `${quoted(written)} is nested more than ${LIMITS.nesting} folders deep.`);
}

function unsafePath(path: string): Failure {
  return failure(
    "import.unsafe-path",
    `${quoted(path)} is not a path inside the workspace. Pack the files again with relative paths and no "..".`,
  );
}

export function isLitter(name: string): boolean {
  return name === "__MACOSX" || name === ".DS_Store" || name.startsWith("._") || name === NOTES_FOLDER;
}

/** A folder keeps its name, and so does the first file; a later one becomes `name (2).ext`. */
function renameClashes(files: [path: string, item: unknown][], folders: ReadonlySet<string>): string[] {
  const taken = new Set([...folders, ...files.map(([path]) => path)]);
  const lastNumber = new Map<string, number>();
  const renamed: string[] = [];
  for (const file of files) {
    const [path] = file;
    let number = lastNumber.get(path) ?? Number(folders.has(path));
    if (number === 0) number = 1;
    else {
      while (taken.has(file[0])) file[0] = numbered(path, ++number);
      taken.add(file[0]);
      renamed.push(file[0]);
    }
    lastNumber.set(path, number);
  }
  return renamed;
}

export function numbered(path: string, number: number): string {
  const extension = /(?<=.)\.[^.]*$/.exec(nameOf(path))?.[0] ?? "";
  return `${path.slice(0, path.length - extension.length)} (${number})${extension}`;
}
