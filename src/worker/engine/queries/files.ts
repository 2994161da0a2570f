import { type Entry, linesOf, textOf } from "../../../engine/files/entry.ts";
import { isNote } from "../../../engine/files/notes.ts";
import { childPath, nameOf } from "../../../engine/files/path.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { isSpan, type Place } from "../../../engine/text/diagnostic.ts";
import type { Range } from "../../../engine/text/lines.ts";
import type { Survey } from "../../../engine/workspace/survey.ts";
import type { Handlers } from "../api.ts";

export interface FileRow {
  readonly path: string;
  readonly name: string;
  readonly depth: number;
  readonly kind: Entry["kind"];
}

export type FileContent =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "binary" | "too-large"; readonly size: number }
  | { readonly kind: "link"; readonly target: string }
  | { readonly kind: "missing" };

const PREVIEW_LENGTH = 4000;
const MAX_FOUND_PATHS = 50;

function contentOf(entry: Entry | undefined): FileContent {
  if (entry?.kind === "link") return { kind: "link", target: entry.target };
  if (entry?.kind !== "file") return { kind: "missing" };
  const [text, size] = [textOf(entry), entry.bytes.length];
  if (text !== undefined && !text.includes("\0")) return { kind: "text", text };
  return { kind: size > LIMITS.analysedFileBytes ? "too-large" : "binary", size };
}

export const fileQueries = {
  /** The rows of the file tree: folders first, and only what is inside the expanded ones. */
  fileRows({ tree }: Survey, { expanded }: { expanded: readonly string[] }): FileRow[] {
    const open = new Set(expanded);
    const rows = (folder: string, depth: number): FileRow[] =>
      tree
        .list(folder)
        .sort(([, a], [, b]) => Number(b.kind === "folder") - Number(a.kind === "folder"))
        .flatMap(([name, { kind }]) => {
          const path = childPath(folder, name);
          if (isNote(path)) return [];
          const row = { path, name, depth, kind };
          return kind === "folder" && open.has(path) ? [row].concat(rows(path, depth + 1)) : [row];
        });
    return rows("", 0);
  },

  fileContent: ({ tree }: Survey, { path }: { path: string }): FileContent => contentOf(tree.entry(path)),

  /** The same with only the start of a text, to show until the editor has loaded. */
  filePreview({ tree }: Survey, { path }: { path: string }): FileContent {
    const content = contentOf(tree.entry(path));
    return content.kind === "text" ? { kind: "text", text: content.text.slice(0, PREVIEW_LENGTH) } : content;
  },

  /** The files whose path holds each word of the search: matches in the name first, then the shortest. */
  findPaths({ tree }: Survey, { search }: { search: string }): { search: string; paths: string[] } {
    const words = search.toLowerCase().split(/\s+/);
    const inName = (path: string): number => Number(words.every((word) => nameOf(path).toLowerCase().includes(word)));
    const paths = tree
      .walk()
      .filter(
        ([path, { kind }]) =>
          kind !== "folder" && !isNote(path) && words.every((word) => path.toLowerCase().includes(word)),
      )
      .map(([path]) => ({ path, inName: inName(path) }))
      .sort((a, b) => b.inName - a.inName || a.path.length - b.path.length)
      .slice(0, MAX_FOUND_PATHS)
      .map(({ path }) => path);
    return { search, paths };
  },

  /** Where the editor finds a place. A place that is a folder leads to no file. */
  locate({ tree }: Survey, at: Place): { path: string; range?: Range } | undefined {
    const file = tree.file(at.file);
    return file && { path: tree.realPath(at.file)!, range: isSpan(at) ? linesOf(file).rangeOf(at) : undefined };
  },
} satisfies Handlers;
