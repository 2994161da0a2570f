import { childPath } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { type Diagnostic, error, isError } from "../text/diagnostic.ts";
import type { YamlChange } from "../yaml/edit.ts";
import { itemsOf, nodeAt, stringOf, stringsOf } from "../yaml/node.ts";
import { checkShape, editFile, type Mapping, naming, readMapping } from "./document.ts";
import { type Group, GROUPS, type Phase, PIPELINES_FILE } from "./kinds.ts";
import type { Placement } from "./recipe.ts";
import { PIPELINES_SCHEMA } from "./schemas/core.ts";

export type Pipelines = Readonly<Record<Phase, Readonly<Record<Group, string[]>>>>;

export interface Slot {
  readonly phase: Phase;
  readonly id: string;
}

export function readPipelinesFile(tree: FileTree, path: string): Mapping {
  const { root, diagnostics } = readMapping(tree, path, "pipelines.yaml");
  const faults = [...diagnostics, ...(root ? checkShape(root, PIPELINES_SCHEMA) : [])];
  return { root, diagnostics: naming("pipelines.yaml", faults) };
}

/** The file that the installer edits. What is missing or unreadable counts as empty. */
export function pipelinesOf(tree: FileTree, core: string): Pipelines {
  const { root } = readMapping(tree, childPath(core, PIPELINES_FILE));
  const phase = (name: Phase): Pipelines[Phase] => ({
    serial: stringsOf(nodeAt(root, [name, "serial"])),
    parallel: stringsOf(nodeAt(root, [name, "parallel"])),
  });
  return { bootstrap: phase("bootstrap"), input: phase("input"), output: phase("output") };
}

/** Why no slot can be added. */
export function pipelinesFaults(tree: FileTree, core: string): Diagnostic[] {
  const file = childPath(core, PIPELINES_FILE);
  if (tree.file(file) && tree.entry(file)?.kind !== "file")
    return [
      error("package.symlink", `${PIPELINES_FILE} is reached through a symlink. Put the real file there.`, { file }),
    ];
  return readPipelinesFile(tree, file).diagnostics.filter(isError);
}

/** Each slot goes directly beside its anchor, which must be there. */
export function addSlots(tree: FileTree, core: string, slots: readonly (Slot & Placement)[]): FileTree {
  const pipelines = pipelinesOf(tree, core);
  const changes = slots.map(({ phase, id, group, before, after }): YamlChange => {
    const ids = pipelines[phase][group];
    const anchor = before ?? after;
    const index = anchor === undefined ? ids.length : ids.indexOf(anchor) + Number(before === undefined);
    ids.splice(index, 0, id);
    return { op: "insert", path: [phase, group], index, value: id };
  });
  return editFile(tree, childPath(core, PIPELINES_FILE), changes);
}

/** Takes each slot out of both groups of its phase. A file that cannot be edited is left alone. */
export function removeSlots(tree: FileTree, core: string, slots: readonly Slot[]): FileTree {
  const path = childPath(core, PIPELINES_FILE);
  if (tree.entry(path)?.kind !== "file") return tree;
  const { root } = readMapping(tree, path);
  const changes = [...new Set(slots.map(({ phase }) => phase))].flatMap((phase) => {
    const leaving = new Set<string | undefined>(slots.filter((slot) => slot.phase === phase).map(({ id }) => id));
    return GROUPS.flatMap((group) =>
      itemsOf(nodeAt(root, [phase, group]))
        .flatMap((item, index): YamlChange[] =>
          leaving.has(stringOf(item)) ? [{ op: "remove", path: [phase, group, index] }] : [],
        )
        .reverse(),
    );
  });
  return editFile(tree, path, changes);
}
