import type { Entry } from "../../engine/files/entry.ts";
import { childPath, nameOf, parentOf, segmentsOf } from "../../engine/files/path.ts";
import { LIMITS } from "../../engine/limits.ts";
import type { Failure } from "../../exchange/failure.ts";
import { isLitter, tooManyFiles } from "../../exchange/layout.ts";

/** Without `file`, a folder. */
export interface OnDisk {
  readonly path: string;
  readonly file?: File;
}

/** Everything below a folder, empty folders included. No file is read. */
export async function listDirectory(
  root: FileSystemDirectoryHandle,
  { prefix = "", skip }: { prefix?: string; skip?: (name: string) => boolean },
): Promise<OnDisk[] | Failure> {
  const listed: OnDisk[] = [];
  const folders: [string, FileSystemDirectoryHandle][] = [[prefix, root]];
  for (const [folder, directory] of folders) {
    const files: Promise<OnDisk>[] = [];
    for await (const [name, handle] of directory.entries()) {
      if (skip?.(name)) continue;
      const path = childPath(folder, name);
      if (handle.kind === "file") files.push(handle.getFile().then((file) => ({ path, file })));
      else {
        listed.push({ path });
        folders.push([path, handle]);
      }
      // As many folders as files are allowed.
      if (listed.length + files.length > 2 * LIMITS.workspaceFiles) return tooManyFiles();
    }
    for (const file of await Promise.all(files)) listed.push(file);
  }
  return listed;
}

/** Tools' own folders, and Chromium's half-written files. They are neither read nor written. */
const UNLINKED = /^(\.git|\.core\.git|node_modules|__pycache__|\.venv)$|\.crswap$|\\/;

export function staysUnlinked(name: string): boolean {
  return UNLINKED.test(name) || isLitter(name);
}

/** Changes whenever the file does. */
export function stampOf({ size, lastModified }: File): string {
  return `${size}@${lastModified}`;
}

/**
 * Writes or removes one path, unless the file there is not the one `found` by the last listing. That also keeps one
 * file from overwriting another where the disk ignores case. A folder that still holds something is not removed.
 */
export async function put(
  root: FileSystemDirectoryHandle,
  path: string,
  entry: Entry | undefined,
  found: File | undefined,
): Promise<void> {
  let directory = root;
  for (const name of segmentsOf(parentOf(path))) directory = await directory.getDirectoryHandle(name);
  const name = nameOf(path);
  const present = await directory.getFileHandle(name).then(
    async (handle) => stampOf(await handle.getFile()),
    () => undefined,
  );
  if (present !== (found && stampOf(found))) throw new Error("Another file is in the way.");
  if (entry?.kind === "file") {
    const writable = await (await directory.getFileHandle(name, { create: true })).createWritable();
    await writable.write(entry.bytes as BufferSource);
    await writable.close();
  } else if (entry) await directory.getDirectoryHandle(name, { create: true });
  else await directory.removeEntry(name);
}
