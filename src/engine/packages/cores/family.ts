import type { FileTree } from "../../files/tree.ts";
import { readRecord, recordedTargetFault } from "../installing/record.ts";
import { readCore, targetPath } from "./core.ts";

/** A core's folder, then those of the child cores that it installed, and theirs. */
export function coreFamily(tree: FileTree, folder: string): string[] {
  const family = new Set([folder]);
  for (const member of family) {
    const core = readCore(tree, member);
    for (const component of readRecord(tree, member).packages.flatMap(({ components }) => components)) {
      if (component.kind !== "core" || recordedTargetFault(tree, core, component)) continue;
      const child = targetPath(core, component);
      if (tree.entry(child)?.kind === "folder") family.add(child);
    }
  }
  return [...family];
}

/** Those of the cores that none of the others installed as a child. */
export function parentCores(tree: FileTree, cores: readonly string[]): string[] {
  const children = new Set(cores.flatMap((core) => coreFamily(tree, core).slice(1)));
  return cores.filter((core) => !children.has(core));
}
