import { groupBy } from "../../collections/group.ts";
import { childPath, foldersUpFrom, nameOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { closestName } from "../../text/suggest.ts";
import { nodeAt } from "../../yaml/node.ts";
import { type Core, targetPath } from "../cores/core.ts";
import type { Pipelines } from "../cores/pipelines.ts";
import { GROUPS, isPhase } from "../kinds.ts";
import type { Prepared } from "./prepare.ts";
import { type Claim, type InstalledComponent, readRecord, sharingKey } from "./record.ts";

export interface Conflict {
  readonly component: string;
  readonly target: string;
  /** The package that holds the target. Absent for files that no package owns, and for a clash within the recipe. */
  readonly owner?: string;
  readonly problem: string;
  readonly wayOut: string;
  readonly at: Span;
}

export function conflictError({ problem, wayOut, at }: Conflict): Diagnostic {
  return error("package.conflict", `${problem} ${wayOut}`, at);
}

/** Equal for components that may be installed once and used by both packages. */
export function reuseKey(claim: Claim): string {
  return `${sharingKey(claim)} ${claim.configHash}`;
}

/** Finds the items whose path equals, contains or lies inside a given one. */
export function overlapFinder<Item>(items: readonly Item[], pathOf: (item: Item) => string): (path: string) => Item[] {
  const at = groupBy(items, pathOf);
  const ancestry = items.flatMap((item) =>
    foldersUpFrom(pathOf(item))
      .slice(1)
      .map((folder) => ({ folder, item })),
  );
  const below = groupBy(ancestry, ({ folder }) => folder);
  return (path) => [
    ...foldersUpFrom(path).flatMap((each) => at.get(each) ?? []),
    ...(below.get(path) ?? []).map(({ item }) => item),
  ];
}

/** `recorded` are the components of the core's other packages. */
export function findConflicts(
  tree: FileTree,
  core: Core,
  planned: readonly Prepared[],
  recorded: readonly InstalledComponent[],
): Conflict[] {
  const inPlan = overlapFinder(planned, ({ to }) => to);
  const inRecord = overlapFinder(recorded, (claim) => targetPath(core, claim));
  return planned.flatMap((each): Conflict[] => {
    const { kind, target, component, to } = each;
    const subject = kind === "core" ? `The child core "${target}"` : `The target ${target}`;
    const conflict = (problem: string, wayOut: string, owner?: string): Conflict[] => [
      { component: component.id, target, owner, problem: `${subject} ${problem}.`, wayOut, at: spanOf(component.node) },
    ];
    const sibling = inPlan(to).find((other) => other !== each);
    if (sibling)
      return conflict(
        `overlaps ${sibling.target}, the target of "${sibling.component.id}"`,
        "Give one of them another target.",
      );

    const overlapping = inRecord(to);
    if (overlapping.some((other) => reuseKey(other) === reuseKey(each))) return [];
    const [holder] = overlapping;
    if (holder) {
      const owner = holder.packageId;
      if (sharingKey(holder) === sharingKey(each))
        return conflict(
          `is installed by "${owner}" with another config`,
          `Give both the same answers, or uninstall "${owner}".`,
          owner,
        );
      const relation = holder.target === target ? "belongs" : `overlaps ${holder.target}, which belongs`;
      return conflict(`${relation} to "${holder.alias}/${owner}"`, `Uninstall "${owner}" first.`, owner);
    }
    const parent = kind === "core" ? otherParent(tree, core, target) : undefined;
    if (parent) {
      const { owner, id } = parent;
      return conflict(`belongs to "${owner}" in the core "${id}"`, `Uninstall "${owner}" there first.`, owner);
    }
    return tree.entry(to)
      ? conflict("already exists, and no package of this core owns it", "Move or delete it first.")
      : [];
  });
}

function otherParent(tree: FileTree, core: Core, child: string): { id: string; owner: string } | undefined {
  for (const [id, entry] of tree.list(core.agents)) {
    if (id === core.id || entry.kind !== "folder") continue;
    const owner = readRecord(tree, childPath(core.agents, id)).packages.find(({ components }) =>
      components.some(({ kind, target }) => kind === "core" && target === child),
    );
    if (owner) return { id, owner: owner.id };
  }
  return undefined;
}

/** `pipelines` are as they stood before the install, so no slot can lean on another of the same plan. */
export function placementFaults({ kind, target, component }: Prepared, pipelines: Pipelines): Diagnostic[] {
  const { placement, node } = component;
  if (!isPhase(kind) || !placement) return [];
  const [id, anchor, ids] = [nameOf(target), placement.before ?? placement.after, pipelines[kind][placement.group]];
  if (GROUPS.some((group) => pipelines[kind][group].includes(id))) {
    const message = `The ${kind} pipeline already has a slot "${id}". Take it out, or choose another target.`;
    return [error("package.slot-taken", message, node)];
  }
  if (anchor === undefined || ids.includes(anchor)) return [];
  const meant = closestName(anchor, ids);
  const advice = meant ? `Did you mean "${meant}"?` : "Install that slot first, or use append.";
  const message = `The ${placement.group} group of the ${kind} pipeline has no slot "${anchor}". ${advice}`;
  return [error("package.missing-anchor", message, nodeAt(node, ["pipeline", placement.before ? "before" : "after"]))];
}
