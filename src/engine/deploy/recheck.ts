import { groupBy } from "../collections/group.ts";
import type { FileTree } from "../files/tree.ts";
import { byPlace, type Diagnostic, distinctDiagnostics, isSpan, type Place, startOf } from "../text/diagnostic.ts";
import { type AnalysisOptions, rehearseLayers } from "./analyse.ts";
import { type Component, componentsOf, partsOf } from "./document/document.ts";
import { loadLayers } from "./document/layers.ts";
import { type LayerEdit, layerEdit } from "./layer-edit.ts";
import type { DeploymentModel, Rehearsal } from "./model.ts";
import { isStore } from "./protocol/order.ts";
import { withSuggestions } from "./unknown-names.ts";
import type { DeploymentVerdict } from "./verdict.ts";

// A component's faults follow from its own text, from the resources that it names, and from the secret stores. So an
// edit changes the findings of a whole deployment just as it changes those of the few resources around it. These are
// deployed alone, before the edit and after. What is amiss only because the rest is left out is amiss both times.

/** Up to here, one whole analysis is as quick as two partial ones. */
const FEW_RESOURCES = 100;
const MAX_SHARE = 1 / 4;

export interface Recheck {
  /** The analysis of `before`. */
  readonly earlier: Rehearsal;
  readonly before: FileTree;
  /** Of all that the analysis read, it differs in the one layer `file`. */
  readonly after: FileTree;
  readonly file: string;
  readonly layers: readonly string[];
  readonly options: AnalysisOptions;
}

/** The verdict after an edit, without deploying it all. Nothing wherever it might differ from that of a whole analysis. */
export function recheck({ earlier, before, after, file, layers, options }: Recheck): DeploymentVerdict | undefined {
  const { model } = earlier;
  if (!model || model.resources.size <= FEW_RESOURCES || model.sources.some(({ path }) => path === file))
    return undefined;
  const edit = layerEdit(file, before, after);
  const edited = edit && loadLayers(after, layers, () => {}, edit.names);
  if (!edited) return undefined;
  const now = [...edited.resources.values()];
  if ([mayChangeStores, mayChangeCycles, mayCloseCycle].some((may) => may(model, edit.names, now))) return undefined;
  const around = surroundings(model, edit.names, componentsOf(edited));
  if (around.size + model.agents.size > model.resources.size * MAX_SHARE) return undefined;
  const [old, next] = [before, after].map((tree) => rehearseLayers(tree, layers, options, around));
  if (!old?.model || !next?.model) return undefined;

  // The cycles are those that there were, of which a part shows only pieces.
  const beyondCycles = ({ faults }: Rehearsal): Diagnostic[] => faults.filter(({ code }) => code !== "deploy.cycle");
  const faults = carried(earlier.faults, beyondCycles(old), beyondCycles(next), edit);
  const resources = (): string[] =>
    [...model.resources.keys()].filter((name) => !edit.names.has(name)).concat([...edited.resources.keys()]);
  const { externals } = next.model;
  return {
    diagnostics: withSuggestions(distinctDiagnostics(faults), { resources, externals: () => externals.keys() }).sort(
      byPlace,
    ),
    needs: carried(model.needs, old.model.needs, next.model.needs, edit),
    storage: carried(model.storage, old.model.storage, next.model.storage, edit),
  };
}

function targetsOf(components: Iterable<Component>): string[] {
  return [...components].flatMap(({ deps }) => deps.flatMap(({ target }) => target ?? []));
}

/** The edited resources, those that name them, those that they or the agents name, and the stores. */
function surroundings(model: DeploymentModel, edited: ReadonlySet<string>, now: readonly Component[]): Set<string> {
  const then = [...edited].flatMap((name) => model.resources.get(name) ?? []);
  const around = new Set([...edited, ...targetsOf(then.concat([...model.agents.values()].flatMap(partsOf), now))]);
  for (const resource of model.resources.values()) {
    if (isStore(resource) || resource.deps.some(({ target }) => target !== undefined && edited.has(target)))
      around.add(resource.name);
  }
  return around;
}

/** The stores count everywhere, and the order of building decides between those that have deps. */
function mayChangeStores(
  { resources }: DeploymentModel,
  edited: ReadonlySet<string>,
  now: readonly Component[],
): boolean {
  if (now.some(isStore)) return true;
  for (const resource of resources.values())
    if (isStore(resource) && (edited.has(resource.name) || resource.deps.length > 0)) return true;
  return false;
}

/** What is behind a cycle is built out of order, and the items of what is not built yet go unchecked. */
function mayChangeCycles(
  { cycles, resources }: DeploymentModel,
  edited: ReadonlySet<string>,
  now: readonly Component[],
): boolean {
  const namesItem = ({ deps }: Component): boolean => deps.some(({ item }) => item !== undefined);
  if (cycles.length === 0) return false;
  return cycles.flat().some(({ name }) => edited.has(name)) || now.concat([...resources.values()]).some(namesItem);
}

/** A new cycle needs a new dep or a new resource, from which the deps lead back to what was edited. */
function mayCloseCycle(
  { resources }: DeploymentModel,
  edited: ReadonlySet<string>,
  now: readonly Component[],
): boolean {
  const reached = new Set<string>();
  for (const resource of now) {
    const known = resources.get(resource.name)?.deps;
    for (const name of targetsOf([resource])) if (!known?.some(({ target }) => target === name)) reached.add(name);
  }
  for (const name of reached) {
    if (edited.has(name)) return true;
    for (const { target } of resources.get(name)?.deps ?? []) if (target !== undefined) reached.add(target);
  }
  return false;
}

/** The findings of the whole, less those of the part before the edit, and with those of the part after it. */
function carried<Finding extends { readonly at?: Place }>(
  whole: readonly Finding[],
  before: readonly Finding[],
  after: readonly Finding[],
  { file, end, growth }: LayerEdit,
): Finding[] {
  const moved = (finding: Finding): Finding => {
    const { at } = finding;
    if (!isSpan(at) || at.file !== file || at.start < end) return finding;
    return { ...finding, at: { file, start: at.start + growth, end: at.end + growth } };
  };
  const withdrawn = before.map(moved);
  const starts = new Set(withdrawn.map(startOf));
  const alike = groupBy(withdrawn, (finding) => JSON.stringify(finding));
  return whole
    .map(moved)
    .concat(after)
    .filter((finding) => !(starts.has(startOf(finding)) && alike.get(JSON.stringify(finding))?.pop()));
}
