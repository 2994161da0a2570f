import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { oncePer } from "../../engine/collections/memo.ts";
import { EMPTY_FOLDER, type Entry, type FileEntry } from "../../engine/files/entry.ts";
import { diffTrees, type FileChange } from "../../engine/files/plan.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { layOut } from "../../exchange/layout.ts";
import { readAhead } from "../../exchange/read-ahead.ts";
import { FOLDER, type Prints, reconcile, type Side } from "../../exchange/reconcile.ts";
import { listDirectory, put, stampOf, staysUnlinked } from "./directory.ts";
import { type FolderRecord, readFolderRecord, writeFolderRecord } from "./record.ts";

// The base of a path moves only once both sides durably hold the same thing. So whenever the page dies, the next pass
// sees what is left to do from the workspace's log and the folder, and never mistakes an old version for an edit.

export interface LinkedFolder {
  readonly workspaceId: string;
  readonly handle: FileSystemDirectoryHandle;
}

export interface Pass {
  /** Outside changes, for the page to apply and then `acknowledge`. */
  readonly incoming: readonly FileChange[];
  readonly conflicts: readonly string[];
  /** Paths that the browser or the disk refused. They are tried again by the next pass. */
  readonly unwritten: readonly string[];
}

/** Each path on disk, with its file unless it is a folder. */
type Listing = ReadonlyMap<string, File | undefined>;

const printOfFile = oncePer(({ bytes }: FileEntry) => bytesToHex(sha256(bytes)));
const printOf = (entry: Entry): string => (entry.kind === "file" ? printOfFile(entry) : FOLDER);
const EMPTY_FILE = bytesToHex(sha256(new Uint8Array()));

/** Writes the workspace's changes to the folder, and finds the folder's. `tree` must be stored already. */
export async function syncFolder(
  tree: FileTree,
  { workspaceId, handle }: LinkedFolder,
  choices: ReadonlyMap<string, Side>,
): Promise<Pass> {
  const record = await readFolderRecord(workspaceId);
  const listing = await listFolder(handle);
  const entries = tree.walk("", (name, { kind }) => kind === "link" || staysUnlinked(name));
  const ours = new Map(entries.map(([path, entry]) => [path, printOf(entry)]));
  const { theirs, isNews } = await printsOnDisk(listing, record);
  const wasCutShort = record.writing.size > 0;
  accountForWrites(record, theirs);

  const { merged, conflicts } = reconcile(record.base, { ours, theirs }, choices);
  const differing = (side: Prints): string[] =>
    [...merged.keys()].filter((path) => merged.get(path) !== side.get(path)).sort();
  const agreed = [...merged.keys()].filter(
    (path) => ours.get(path) === theirs.get(path) && ours.get(path) !== record.base.get(path),
  );
  for (const path of agreed) setPrint(record.base, path, ours.get(path));

  const outgoing = differing(theirs);
  for (const path of outgoing) setPrint(record.writing, path, merged.get(path));
  if (isNews || wasCutShort || agreed.length + outgoing.length > 0) await writeFolderRecord(workspaceId, record);

  // What is gone, or of another kind now, is removed first, from the inside out.
  const isRemoved = (path: string): boolean =>
    theirs.has(path) && (!merged.get(path) || merged.get(path) === FOLDER || theirs.get(path) === FOLDER);
  const unwritten = new Set<string>();
  for (const path of outgoing.filter(isRemoved).reverse()) {
    try {
      await put(handle, path, undefined, listing.get(path));
    } catch {
      // A folder that holds unlinked files stays, and the next pass brings it back into the workspace.
      if (theirs.get(path) !== FOLDER || merged.get(path)) unwritten.add(path);
    }
  }
  for (const path of outgoing.filter((each) => merged.get(each) && !unwritten.has(each))) {
    const entry = merged.get(path) === FOLDER ? EMPTY_FOLDER : tree.entry(path);
    await put(handle, path, entry, isRemoved(path) ? undefined : listing.get(path)).catch(() => unwritten.add(path));
  }
  for (const path of outgoing.filter((each) => !unwritten.has(each))) {
    setPrint(record.base, path, merged.get(path));
    record.writing.delete(path);
    record.seen.delete(path);
  }
  if (outgoing.length > 0) await writeFolderRecord(workspaceId, record);

  const incoming = diffTrees(tree, await withFromDisk(tree, listing, differing(ours)));
  return { incoming, conflicts, unwritten: [...unwritten] };
}

/** The workspace has taken these changes, and stored them. */
export async function acknowledge(workspaceId: string, changes: readonly FileChange[]): Promise<void> {
  const record = await readFolderRecord(workspaceId);
  for (const { path, after } of changes) setPrint(record.base, path, after ? printOf(after) : undefined);
  await writeFolderRecord(workspaceId, record);
}

/** The tree with the folder's version of these paths. Browsers show no modes, so a file keeps the one that it had. */
export async function withFromDisk(tree: FileTree, listing: Listing, paths: readonly string[]): Promise<FileTree> {
  const entries: [string, Entry | null][] = [];
  const onDisk = (path: string): Promise<Entry> | Entry | null => {
    const file = listing.get(path);
    const absent = listing.has(path) ? EMPTY_FOLDER : null;
    return file ? entryOf(file, tree.file(path)?.executable) : absent;
  };
  for await (const entry of readAhead(paths, onDisk)) entries.push(entry);
  return tree.withAll(entries);
}

export async function listFolder(handle: FileSystemDirectoryHandle): Promise<Listing> {
  const listed = await listDirectory(handle, { skip: staysUnlinked });
  if (!Array.isArray(listed)) throw new RangeError(listed.message);
  const layout = layOut(listed.map(({ path, file }) => ({ path, folder: !file, size: file?.size ?? 0 })));
  if (!layout.ok) throw new RangeError(layout.message);
  return new Map(listed.map(({ path, file }) => [path, file]));
}

async function entryOf(file: File, executable = false): Promise<FileEntry> {
  return { kind: "file", bytes: new Uint8Array(await file.arrayBuffer()), executable };
}

/** Reads only the files whose stamp has changed. */
async function printsOnDisk(
  listing: Listing,
  { seen }: FolderRecord,
): Promise<{ theirs: Map<string, string>; isNews: boolean }> {
  for (const path of seen.keys()) if (!listing.get(path)) seen.delete(path);
  const changed = [...listing].flatMap(([path, file]) =>
    file && seen.get(path)?.stamp !== stampOf(file) ? [{ path, file }] : [],
  );
  for await (const [{ path, file }, entry] of readAhead(changed, (each) => entryOf(each.file)))
    seen.set(path, { stamp: stampOf(file), print: printOf(entry) });
  const theirs = new Map([...listing.keys()].map((path) => [path, seen.get(path)?.print ?? FOLDER]));
  return { theirs, isNews: changed.length > 0 };
}

/** A write that got through is no outside change, and nor is the empty file that comes before a new one's content. */
function accountForWrites({ base, writing }: FolderRecord, theirs: Prints): void {
  for (const [path, intended] of writing) {
    const found = theirs.get(path);
    if (found === intended || (found === EMPTY_FILE && (base.get(path) ?? FOLDER) === FOLDER)) base.set(path, found);
  }
  writing.clear();
}

function setPrint(prints: Map<string, string>, path: string, print: string | undefined): void {
  if (print === undefined) prints.delete(path);
  else prints.set(path, print);
}
