import { foldersUpFrom, parentOf } from "../engine/files/path.ts";

/** What each path holds: `FOLDER`, or a digest of a file's bytes. */
export type Prints = ReadonlyMap<string, string>;
export type Side = "ours" | "theirs";

export const FOLDER = "folder";

export interface Reconciled {
  /** What each path should hold on both sides. Paths that should be gone map to nothing. */
  readonly merged: ReadonlyMap<string, string | undefined>;
  /** Changed differently on both sides. They and all below them are not in `merged`. */
  readonly conflicts: readonly string[];
}

/** A three-way merge of whole files. `choices` settles conflicts, each for a path and all below it. */
export function reconcile(
  base: Prints,
  sides: Record<Side, Prints>,
  choices: ReadonlyMap<string, Side> = new Map(),
): Reconciled {
  const merged = new Map<string, string | undefined>();
  const disputed = new Set<string>();
  const paths = [...new Set([...base.keys(), ...sides.ours.keys(), ...sides.theirs.keys()])].sort();
  for (const path of paths) {
    const [old, ours, theirs] = [base, sides.ours, sides.theirs].map((prints) => prints.get(path));
    if (ours === theirs || theirs === old) merged.set(path, ours);
    else if (ours === old) merged.set(path, theirs);
    else disputed.add(path);
  }

  // One side may have removed a folder, or put a file in its place, while the other worked inside it.
  for (const path of paths.filter((each) => disputed.has(each) || merged.get(each) !== undefined)) {
    for (const folder of foldersAbove(path)) {
      if ((merged.get(folder) ?? FOLDER) === FOLDER) merged.set(folder, FOLDER);
      else disputed.add(folder);
    }
  }

  const conflicts: string[] = [];
  for (const path of paths) {
    const dispute = foldersUpFrom(path).findLast((each) => disputed.has(each));
    if (dispute === undefined) continue;
    const choice = choices.get(dispute);
    if (choice) merged.set(path, sides[choice].get(path));
    else merged.delete(path);
    if (!choice && dispute === path) conflicts.push(path);
  }
  return { merged, conflicts };
}

function foldersAbove(path: string): string[] {
  return foldersUpFrom(parentOf(path)).slice(0, -1);
}
