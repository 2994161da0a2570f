import { type Entry, textOf } from "../engine/files/entry.ts";
import { isNote } from "../engine/files/notes.ts";
import { diffTrees } from "../engine/files/plan.ts";
import type { Workspace } from "../engine/workspace/workspace.ts";
import { maskSecrets } from "./secrets/blank.ts";
import { secretKnowledgeOf } from "./secrets/knowledge.ts";

export interface ChangedFile {
  readonly path: string;
  readonly change: "added" | "removed" | "changed";
}

export interface ChangedFiles {
  readonly files: readonly ChangedFile[];
  /** The two sides of one of them, with secrets masked. */
  readonly shown?: { readonly path: string; readonly before: string; readonly after: string };
}

/** Shows `wanted` if it is among the changes, and otherwise the first file that was edited, or else the first. */
export function changedFiles(before: Workspace, after: Workspace, wanted?: string): ChangedFiles {
  const isLeaf = (entry: Entry | null): boolean => entry !== null && entry.kind !== "folder";
  const files = diffTrees(before.tree, after.tree)
    .filter((each) => !isNote(each.path) && (isLeaf(each.before) || isLeaf(each.after)))
    .map((each): ChangedFile => ({
      path: each.path,
      change: !isLeaf(each.before) ? "added" : isLeaf(each.after) ? "changed" : "removed",
    }));
  const path = (
    files.find((each) => each.path === wanted) ??
    files.find(({ change }) => change === "changed") ??
    files[0]
  )?.path;
  return {
    files,
    shown: path === undefined ? undefined : { path, before: shownText(before, path), after: shownText(after, path) },
  };
}

function shownText(workspace: Workspace, path: string): string {
  const entry = workspace.tree.entry(path);
  if (entry?.kind === "link") return `(a link to ${entry.target})\n`;
  if (entry?.kind !== "file") return "";
  const text = textOf(entry);
  return text === undefined || text.includes("\0")
    ? `(${entry.bytes.length} bytes that are not text)\n`
    : maskSecrets(path, text, secretKnowledgeOf(workspace));
}
