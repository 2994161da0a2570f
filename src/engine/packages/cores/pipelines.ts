import { groupBy } from "../../collections/group.ts";
import { childPath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error, isError } from "../../text/diagnostic.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { itemsOf, nodeAt, stringOf, stringsOf } from "../../yaml/node.ts";
import { checkShape, editFile, type Mapping, naming, readMapping } from "../document.ts";
import { type Group, GROUPS, type Phase, PIPELINES_FILE } from "../kinds.ts";
import type { Placement } from "../recipes/recipe.ts";
import { PIPELINES_SCHEMA } from "../schemas/core.ts";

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
  const changes = [...groupBy(slots, ({ phase, group }) => `${phase} ${group}`).values()].flatMap((arriving) => {
    const { phase, group } = arriving[0]!;
    const ids = pipelines[phase][group];
    for (const { id, before, after } of arriving) {
      const anchor = before ?? after;
      ids.splice(anchor === undefined ? ids.length : ids.indexOf(anchor) + Number(before === undefined), 0, id);
    }
    // From the back, so that each index is one of the list as it was, and the file is parsed once for all.
    const isNew = new Set(arriving.map(({ id }) => id));
    return ids
      .flatMap((id, position) => (isNew.has(id) ? [{ id, position }] : []))
      .map(({ id, position }, earlier): YamlChange => ({
        op: "insert",
        path: [phase, group],
        index: position - earlier,
        value: id,
      }))
      .reverse();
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
