import { childPath } from "../../engine/files/path.ts";
import { LIMITS } from "../../engine/limits.ts";
import type { Failure } from "../../exchange/failure.ts";
import { tooManyFiles } from "../../exchange/layout.ts";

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
