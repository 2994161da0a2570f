import { groupBy } from "../../collections/group.ts";
import { nameOf } from "../../files/path.ts";
import { planBetween } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, distinctDiagnostics, error, isError, warning } from "../../text/diagnostic.ts";
import { fieldOf, itemsOf } from "../../yaml/node.ts";
import { type Core, readCore, targetPath } from "../cores/core.ts";
import { addSlots, pipelinesFaults, pipelinesOf, removeSlots } from "../cores/pipelines.ts";
import { asWarning } from "../document.ts";
import { isPhase } from "../kinds.ts";
import { type Answers, redact, resolveOptions } from "../recipes/options.ts";
import { findPackage, loadCatalog, type Package, type Repositories } from "../recipes/repository.ts";
import { conflictError, findConflicts, placementFaults, reuseKey } from "./conflicts.ts";
import { faultsAfterInstall } from "./install-faults.ts";
import { contentOf, prepareAll } from "./prepare.ts";
import { type InstallPreview, type Planned, previewComponents } from "./preview.ts";
import { componentRecord, packageEntry, type Stamp, writeEntry } from "./record-entry.ts";
import {
  currentHash,
  hasDrifted,
  type InstalledComponent,
  type InstalledPackage,
  readRecord,
  refreshedHashes,
  sharingKey,
} from "./record.ts";
import { givenSecrets, placesIn } from "./secret-places.ts";

export interface InstallRequest {
  readonly repositories: Repositories;
  readonly ref: string;
  /** The core's folder. */
  readonly core: string;
  readonly answers: Answers;
  readonly stamp: Stamp;
}

export function planInstall(tree: FileTree, request: InstallRequest): InstallPreview {
  const catalog = loadCatalog(tree, request.repositories);
  const pkg = findPackage(catalog, request.ref);
  const faults = catalog.diagnostics.filter(isError);
  if ("code" in pkg) return refusedInstall(tree, request.core, [pkg, ...faults]);
  const own = new Set(pkg.diagnostics);
  const others = faults.filter((fault) => !own.has(fault)).map(asWarning);
  return planPackage(tree, pkg, request, { notes: others });
}

export function refusedInstall(tree: FileTree, core: string, diagnostics: readonly Diagnostic[]): InstallPreview {
  const pipelines = pipelinesOf(tree, core);
  return {
    plan: { changes: [], diagnostics },
    options: {},
    optionErrors: [],
    pipelines: { before: pipelines, after: pipelines },
    components: [],
    conflicts: [],
    capabilities: [],
    manualDependencies: [],
    secretPlaces: [],
    records: [],
    warnings: [],
  };
}

export interface Circumstances {
  /** Diagnostics to pass on. An error among them refuses the plan. */
  readonly notes?: readonly Diagnostic[];
  /** The earlier install of this package, free of drift, whose place the new one takes. */
  readonly replaced?: InstalledPackage;
  /** Stops once it is known whether the install would succeed, so the plan has no changes. */
  readonly trial?: boolean;
}

/** Goes as far as it can, so that a refused install still has a preview. */
export function planPackage(
  tree: FileTree,
  pkg: Package,
  { core: folder, answers, stamp }: Pick<InstallRequest, "core" | "answers" | "stamp">,
  { notes = [], replaced, trial }: Circumstances = {},
): InstallPreview {
  const record = readRecord(tree, folder);
  let diagnostics = [...pkg.diagnostics, ...record.diagnostics, ...notes];
  if (!pkg.sound || !pkg.recipe) return refusedInstall(tree, folder, diagnostics);

  const { recipe } = pkg;
  const core = readCore(tree, folder);
  const others = record.packages.filter(({ index }) => index !== replaced?.index);
  const recorded = others.flatMap(({ components }) => components);
  const reusable = groupBy(recorded, reuseKey);
  const { values, errors: optionErrors } = resolveOptions(recipe.options, answers);
  const planned = prepareAll(tree, core, pkg, values).map((each): Planned => ({
    ...each,
    owner: tree.entry(each.to) && reusable.get(reuseKey(each))?.[0],
  }));
  const secrets = givenSecrets(recipe.options, values);
  let preview: InstallPreview = {
    ...refusedInstall(tree, folder, []),
    options: redact(recipe.options, values),
    optionErrors,
    components: previewComponents(core, recipe, values, planned),
    capabilities: recipe.capabilities,
    manualDependencies: recipe.manualDependencies,
    secretPlaces: planned.flatMap((each) => placesIn(each, pkg.id, secrets)),
    warnings: recipe.manualDependencies.map((text) => `manual dependency review required: ${text}`),
  };
  const fails = (found: readonly Diagnostic[]): boolean => (diagnostics = diagnostics.concat(found)).some(isError);
  const refused = (): InstallPreview => ({
    ...preview,
    plan: { changes: [], diagnostics: distinctDiagnostics(diagnostics) },
  });

  if (fails([...alreadyInstalled(pkg, others), ...optionErrors.map(({ diagnostic }) => diagnostic)])) return refused();
  if (fails(planned.flatMap((each) => each.diagnostics))) return refused();

  const { cleared, kept, leaving } = clearReplaced(tree, core, replaced, recorded, planned);
  const arriving = planned.filter((each) => isPhase(each.kind) && !each.owner && !kept.has(each));
  preview = { ...preview, conflicts: findConflicts(cleared, core, planned, recorded) };
  if (fails([...preview.conflicts.map(conflictError), ...(arriving.length > 0 ? pipelinesFaults(tree, folder) : [])]))
    return refused();
  const withoutOwn = pipelinesOf(removeSlots(cleared, folder, leaving), folder);
  if (fails(arriving.flatMap((each) => placementFaults(each, withoutOwn)))) return refused();

  // Files that the replaced install shared are written again, or a shared source could never be updated.
  const held = new Map(replaced?.components.map((each) => [reuseKey(each), each]));
  const written = planned.filter((each) => !each.owner || held.has(reuseKey(each)));
  const slots = arriving.flatMap(({ kind, target, component }) =>
    isPhase(kind) ? [{ phase: kind, id: nameOf(target), ...component.placement! }] : [],
  );
  const placed = addSlots(cleared.withAll(written.map((each) => [each.to, contentOf(tree, each)])), folder, slots);
  preview = { ...preview, pipelines: { ...preview.pipelines, after: pipelinesOf(placed, folder) } };
  if (fails(faultsAfterInstall(tree, placed, folder, written, preview.secretPlaces)) || trial) return refused();

  const drifted = new Set(planned.filter(({ owner }) => owner && hasDrifted(tree, core, owner)));
  const records = planned.map((each) => {
    const hash = drifted.has(each) ? each.owner!.installedHash : currentHash(placed, core, each);
    return componentRecord(pkg.id, each, hash, each.owner && held.get(reuseKey(each)));
  });
  const entry = packageEntry(pkg, { ...preview, records }, stamp, replaced);
  const after = writeEntry(placed, record.file, entry, refreshedHashes(tree, placed, core, others), replaced);
  const dependencies = itemsOf(fieldOf(recipe.node, "manual_dependencies"));
  const advice = [
    ...preview.warnings.map((text, index) => warning("package.manual-dependency", text, dependencies[index])),
    ...[...drifted].map(driftedReuse),
  ];
  return { ...preview, records, plan: planBetween(tree, after, distinctDiagnostics([...diagnostics, ...advice])) };
}

function alreadyInstalled({ id }: Package, installed: readonly InstalledPackage[]): Diagnostic[] {
  return installed
    .filter((each) => each.id === id)
    .map(({ ref, node }) =>
      error("package.already-installed", `"${ref}" is already installed. Reconfigure, update or uninstall it.`, node),
    );
}

function driftedReuse({ target, owner, component }: Planned): Diagnostic {
  const message = `${target} has changed since "${owner!.packageId}" installed it. It is reused as it is, and counts as drifted.`;
  return warning("package.drift", message, component.node);
}

/** Takes out what only the replaced install owns. A slot that comes back to the same group keeps its line. */
function clearReplaced(
  tree: FileTree,
  core: Core,
  replaced: InstalledPackage | undefined,
  recorded: readonly InstalledComponent[],
  planned: readonly Planned[],
): { cleared: FileTree; kept: Set<Planned>; leaving: NonNullable<InstalledComponent["slot"]>[] } {
  const shared = new Set(recorded.map(sharingKey));
  const owned = replaced?.components.filter((each) => !shared.has(sharingKey(each))) ?? [];
  const leaving = owned.flatMap(({ slot }) => slot ?? []);
  const successors = new Map(
    planned.map((each) => [`${each.kind} ${each.component.placement?.group} ${nameOf(each.target)}`, each]),
  );
  const successorOf = ({ phase, group, id }: (typeof leaving)[number]): Planned | undefined =>
    successors.get(`${phase} ${group} ${id}`);
  const emptied = tree.withAll(owned.map((each) => [targetPath(core, each), null]));
  return {
    cleared: removeSlots(
      emptied,
      core.folder,
      leaving.filter((slot) => !successorOf(slot)),
    ),
    kept: new Set(leaving.flatMap((slot) => successorOf(slot) ?? [])),
    leaving,
  };
}
