import { EMPTY_FOLDER, type Entry } from "../engine/files/entry.ts";
import { FileTree } from "../engine/files/tree.ts";
import { type Failure, failure, quoted } from "./failure.ts";
import { layOut, type Listed } from "./layout.ts";
import { readAhead } from "./read-ahead.ts";

const PROGRESS_STEPS = 100;

/** Opening a file takes about as long as reading this many bytes. */
const FILE_WEIGHT = 16 * 1024;

export interface ImportOptions {
  /** For files that join a workspace: a folder around them all is then meant to be there. */
  readonly keepWrapper?: boolean;
  /** From 0 to 1, about a hundred times. */
  readonly onProgress?: (share: number) => void;
}

export interface Imported {
  readonly ok: true;
  readonly tree: FileTree;
  /** The one folder that was around everything, kept or not: a good name for the workspace. */
  readonly name: string | undefined;
  /** The new paths of files whose own were taken. */
  readonly renamed: readonly string[];
}

/** A file from a picker, a drop or a paste; without `file`, a folder. */
export interface Picked {
  readonly path: string;
  readonly file?: Blob;
}

export function readPicked(picked: readonly Picked[], options: ImportOptions = {}): Promise<Imported | Failure> {
  const listed = picked.map(({ path, file }) => ({ path, file, folder: !file, size: file?.size ?? 0 }));
  return importListed(listed, options, async ({ path, file }) => {
    try {
      return { kind: "file", bytes: new Uint8Array(await file!.arrayBuffer()), executable: false };
    } catch {
      return failure("import.unreadable", `${quoted(path)} could not be read. It may have changed: choose it again.`);
    }
  });
}

/** Reads nothing until the whole list is known to be within the limits. */
export async function importListed<Item extends Listed>(
  items: readonly Item[],
  { keepWrapper = false, onProgress }: ImportOptions,
  read: (item: Item) => Entry | Failure | Promise<Entry | Failure>,
): Promise<Imported | Failure> {
  const layout = layOut(items);
  if (!layout.ok) return layout;

  const entries = layout.folders.map((path): [string, Entry] => [path, EMPTY_FOLDER]);
  const total = layout.files.reduce((weight, [, { size }]) => weight + size + FILE_WEIGHT, 0);
  let [done, reported] = [0, 0];
  for await (const [[path, item], entry] of readAhead(layout.files, ([, each]) => read(each))) {
    if ("ok" in entry) return entry;
    entries.push([path, entry]);
    done += item.size + FILE_WEIGHT;
    if (done === total || done - reported >= total / PROGRESS_STEPS) onProgress?.((reported = done) / total);
  }

  const tree = FileTree.empty.withAll(entries);
  const { renamed } = layout;
  const [only, ...others] = tree.list("");
  if (only?.[1].kind !== "folder" || others.length > 0) return { ok: true, tree, name: undefined, renamed };
  const [name, wrapper] = only;
  const inside = new FileTree(wrapper);
  if (keepWrapper || nameMatters(name, inside)) return { ok: true, tree, name, renamed };
  return { ok: true, tree: inside, name, renamed: renamed.map((path) => path.slice(name.length + 1)) };
}

/** A core is known by its folder's name, and `.a3s` and `packages` are how their contents are found. */
function nameMatters(name: string, inside: FileTree): boolean {
  const isCore = inside.file("agent.yaml") !== undefined && inside.file("agent/pipelines.yaml") !== undefined;
  const holdsRecipes = name === "packages" && !inside.file("repository.yaml");
  return isCore || holdsRecipes || name.startsWith(".") || inside.list("").length === 0;
}
