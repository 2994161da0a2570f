import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { isWithin, parentOf } from "../engine/files/path.ts";
import type { FileChange } from "../engine/files/plan.ts";
import type { Disk } from "./disk.ts";

/**
 * Writes a plan's changes whole or not at all. New files are first written to a staging folder; then old entries are
 * moved into it and new ones out of it. Moves need no space, so each can be taken back if a later one fails.
 */
export function applyToDisk(disk: Disk, changes: readonly FileChange[]): void {
  if (changes.length === 0) return;
  const staging = mkdtempSync(join(disk.nativePath(commonFolder(changes)), ".drydock-"));
  const undo: (() => void)[] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  };
  const steps = changes.map((change, index) => ({
    ...change,
    path: disk.nativePath(change.path),
    staged: join(staging, `new-${index}`),
    backup: join(staging, `old-${index}`),
  }));
  try {
    for (const step of steps) stage(step, step.staged);
    for (const { before, path, backup } of steps.toReversed()) if (before) move(path, backup);
    for (const { after, path, staged } of steps) {
      if (after?.kind === "folder") {
        mkdirSync(path);
        undo.push(() => rmdirSync(path));
      } else if (after) move(staged, path);
    }
  } catch (thrown) {
    // If this fails too, the staging folder stays, since it then holds the only copy of the old files.
    for (const step of undo.toReversed()) step();
    rmSync(staging, { recursive: true });
    throw thrown;
  }
  rmSync(staging, { recursive: true });
}

function stage({ path, before, after }: FileChange, staged: string): void {
  if (after?.kind === "link") symlinkSync(after.target, staged);
  if (after?.kind !== "file") return;
  writeFileSync(staged, after.bytes, { mode: after.executable ? 0o777 : 0o666 });
  // A config that its owner made private stays so.
  if (before?.kind === "file" && before.executable === after.executable) chmodSync(staged, lstatSync(path).mode);
}

/** It exists already, and is on the same file system as the changes. */
function commonFolder(changes: readonly FileChange[]): string {
  let folder = parentOf(changes[0]!.path);
  for (const { path } of changes) while (!isWithin(folder, parentOf(path))) folder = parentOf(folder);
  return folder;
}
