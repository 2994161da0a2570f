import { groupBy } from "../../collections/group.ts";
import { nameOf, parentOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { byCodePoint } from "../../text/order.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { valueOf } from "../../yaml/node.ts";
import { readCore } from "../cores/core.ts";
import { overlapFinder, reuseKey } from "../installing/conflicts.ts";
import { prepare, type Prepared } from "../installing/prepare.ts";
import { sharingKey } from "../installing/record.ts";
import { isManifestKind, isPhase, YAML_SUFFIX } from "../kinds.ts";
import { isReachable, standIns } from "./matrix.ts";
import { describeCondition, type OptionValue, resolveOptions } from "./options.ts";
import { loadCatalog, type Package, type Repositories } from "./repository.ts";

export interface Rival {
  readonly ref: string;
  readonly component: string;
  readonly target: string;
  /** Such as `enable_tool is true`. Empty if the package always claims the target. */
  readonly when: string;
  readonly at: Span;
}

/** Packages that cannot be installed together. */
export interface Rivalry {
  readonly target: string;
  /** `config`: the same source with other default settings, which equal answers may reconcile. `id`: one name twice. */
  readonly over: "target" | "config" | "id";
  /** The packages of one side share the component. No two sides can be in one core. */
  readonly sides: readonly (readonly Rival[])[];
}

interface Contender extends Prepared {
  readonly pkg: Package;
}

/** The conflict table of some repositories, under any answers. `core` gives the folders for manifests. */
export function findRivalries(tree: FileTree, repositories: Repositories, core: string): Rivalry[] {
  const layout = readCore(tree, core);
  const contenders = loadCatalog(tree, repositories)
    .packages.filter(({ sound }) => sound)
    .flatMap((pkg) => {
      const recipe = pkg.recipe!;
      const { values } = resolveOptions(recipe.options, new Map(standIns(recipe)));
      return recipe.components
        .filter(({ when }) => isReachable(recipe, when))
        .map((component): Contender => {
          const needed = component.when.map(({ name, value }) => [name, valueOf(value) as OptionValue] as const);
          return { ...prepare(tree, layout, pkg, component, new Map([...values, ...needed])), pkg };
        });
    });

  const overlapping = overlapFinder(contenders, ({ to }) => to);
  const overTargets = [...groupBy(contenders, ({ to }) => to).keys()].flatMap((path) => {
    const group = overlapping(path);
    // A nest of targets is reported once, at the outermost.
    if (group.some(({ to }) => to.length < path.length)) return [];
    return rivalry(group, new Set(group.map(sharingKey)).size === 1 ? "config" : "target");
  });
  const overIds = [...groupBy(contenders, loadedId).values()]
    .filter((group) => new Set(group.map(({ to }) => to)).size > 1)
    .flatMap((group) => rivalry(group, "id"));
  return [...overTargets, ...overIds].sort((a, b) => byCodePoint(a.target, b.target));
}

/** Slots and tools draw on one set of ids, and so do the manifests of a folder. */
function loadedId({ kind, to }: Contender): string {
  if (isPhase(kind) || kind === "tool") return `part ${nameOf(to)}`;
  return `${parentOf(to)}/${isManifestKind(kind) ? nameOf(to).replace(YAML_SUFFIX, "") : nameOf(to)}`;
}

function rivalry(group: readonly Contender[], over: Rivalry["over"]): Rivalry[] {
  const sides = [...groupBy(group, reuseKey).values()];
  if (sides.length < 2 || new Set(group.map(({ pkg }) => pkg)).size < 2) return [];
  const toRival = ({ pkg, component, target }: Contender): Rival => ({
    ref: pkg.ref,
    component: component.id,
    target,
    when: describeCondition(component.when, pkg.recipe!.options),
    at: spanOf(component.node),
  });
  return [{ target: group[0]!.target, over, sides: sides.map((side) => side.map(toRival)) }];
}
