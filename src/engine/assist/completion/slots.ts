import { childPath, parentOf } from "../../files/path.ts";
import { isPhase, PIPELINES_FILE } from "../../packages/kinds.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { componentField, type Spot } from "../spot.ts";

/** The folder of each slot that a recipe or a schedule could name here: those of the cores, then the repository's own. */
export function slotsFor({ tree, documents }: Workspace, spot: Spot): Map<string, string> {
  const phase = spot.path.find((step) => isPhase(String(step))) ?? componentField(spot, "kind") ?? "";
  const cores = documents.flatMap(({ type, path }) =>
    type === "core" ? parentOf(childPath(path, PIPELINES_FILE)) : [],
  );
  const slots = new Map<string, string>();
  for (const parent of isPhase(String(phase)) ? [...cores, spot.reading.home!] : []) {
    const folder = childPath(parent, String(phase));
    for (const [name, { kind }] of tree.list(folder))
      if (kind === "folder" && !slots.has(name)) slots.set(name, childPath(folder, name));
  }
  return slots;
}
