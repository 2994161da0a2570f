import { type FileEntry, sizeOf } from "../../files/entry.ts";
import { joinPath, segmentsOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { inMebibytes } from "../../limits.ts";

const MAX_BYTES = 1024 * 1024;
/** As many as Go's `os.Root` follows. */
const MAX_LINKS_FOLLOWED = 8;

/** Why a file cannot be read. Each completes "The file …". */
export const READ_FAILURES = {
  absolute: "has an absolute path. Write it relative to the base folder",
  outside: "is outside the base folder. Move it inside",
  link: "is behind a symbolic link that is absolute, loops or leaves the base folder",
  missing: "does not exist",
  folder: "is a folder",
  large: `is larger than the limit of ${inMebibytes(MAX_BYTES)}`,
} as const;

export type ReadFailure = keyof typeof READ_FAILURES;

/** Reads a file by a relative path that neither `..` nor a link can lead out of its folder. */
export function readConfined(tree: FileTree, folder: string, path: string): FileEntry | ReadFailure {
  if (path.startsWith("/")) return "absolute";
  const pending = segmentsOf(joinPath(path)).reverse();
  if (pending.at(-1) === "..") return "outside";
  const base = tree.opened(folder);
  if (!base) return "missing";

  const reached = [base];
  let linksFollowed = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const parent = reached.at(-1)!;
    if (parent.kind !== "folder") return "missing";
    if (name === "..") {
      reached.pop();
      if (reached.length === 0) return "link";
      continue;
    }
    const entry = parent.children.get(name);
    if (!entry) return "missing";
    if (entry.kind !== "link") reached.push(entry);
    else if (entry.target.startsWith("/") || ++linksFollowed > MAX_LINKS_FOLLOWED) return "link";
    else pending.push(...segmentsOf(entry.target).reverse());
  }
  const file = reached.at(-1)!;
  if (file.kind !== "file") return "folder";
  return sizeOf(file) > MAX_BYTES ? "large" : file;
}
