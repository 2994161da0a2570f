import { childPath } from "../../files/path.ts";
import { diffTrees } from "../../files/plan.ts";
import { FileTree } from "../../files/tree.ts";
import { type Diagnostic, isError } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { type Core, readCore, targetPath } from "../cores/core.ts";
import { type Pipelines, pipelinesOf } from "../cores/pipelines.ts";
import { readMapping } from "../document.ts";
import { AGENT_FILE, type Kind, PIPELINES_FILE } from "../kinds.ts";
import { type OptionValue, resolveOptions } from "../recipes/options.ts";
import { loadCatalog, type Package, type Repositories } from "../recipes/repository.ts";
import { withoutBytecode } from "../recipes/sources.ts";
import { configHash } from "./hash.ts";
import { configFileOf, contentOf, type Prepared, prepareAll } from "./prepare.ts";
import {
  hasDrifted,
  type InstalledComponent,
  type InstalledPackage,
  readRecord,
  recordedTargetFault,
  sharingKey,
} from "./record.ts";
import { placesByRecipe, recoverSecrets, redactedOptions, sourceOf } from "./secrets.ts";

/** How an installed file differs from what its source gives now. */
export interface Difference {
  readonly path: string;
  readonly change: "added" | "removed" | "edited";
}

export interface ComponentStatus {
  readonly id: string;
  readonly kind: Kind;
  readonly target: string;
  readonly drifted: boolean;
  /** Absent if the source is not at hand. */
  readonly differences?: readonly Difference[];
  readonly at: Span;
}

export interface PackageStatus {
  readonly ref: string;
  readonly id: string;
  /** Redacted. */
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly drifted: boolean;
  /** Whether an update would bring anything new. Edits to a drifted component do not count. */
  readonly source: "same" | "changed" | "missing";
  readonly components: readonly ComponentStatus[];
}

export interface CoreStatus {
  readonly packages: readonly PackageStatus[];
  readonly pipelines: Pipelines;
  /** Faults of packages.yaml. */
  readonly diagnostics: readonly Diagnostic[];
}

export function coreStatus(tree: FileTree, folder: string, repositories: Repositories): CoreStatus {
  const { packages, diagnostics } = readRecord(tree, folder);
  const [core, catalog] = [readCore(tree, folder), loadCatalog(tree, repositories)];
  return {
    packages: packages.map((installed) => packageStatus(tree, core, installed, sourceOf(catalog, installed))),
    pipelines: pipelinesOf(tree, folder),
    diagnostics,
  };
}

export function packageStatus(tree: FileTree, core: Core, installed: InstalledPackage, pkg?: Package): PackageStatus {
  const expected = pkg && expectedComponents(tree, core, installed, pkg);
  let changed =
    expected?.prepared.size !== installed.components.length ||
    pkg?.recipe!.options.some(({ id }) => !installed.options.has(id));
  const components = installed.components.map((component): ComponentStatus => {
    const { id, kind, target, node } = component;
    const drifted = hasDrifted(tree, core, component);
    const prepared = expected?.prepared.get(sharingKey(component));
    const comparable = prepared && !prepared.diagnostics.some(isError) && !recordedTargetFault(tree, core, component);
    const found = comparable ? differences(tree, prepared) : undefined;
    // A config cannot be reproduced without its secrets.
    const unknowable = expected?.unknowable.has(configFileOf(kind, targetPath(core, component))) === true;
    const certain = found?.filter(({ path }) => !expected?.unknowable.has(path));
    changed ||=
      !prepared || (!unknowable && isReconfigured(prepared, component)) || (!drifted && Boolean(certain?.length));
    const blamesPipelines = drifted && component.slot && certain?.length === 0;
    const pipelines: Difference = { path: childPath(core.folder, PIPELINES_FILE), change: "edited" };
    return { id, kind, target, drifted, differences: blamesPipelines ? [pipelines] : certain, at: spanOf(node) };
  });
  return {
    ref: installed.ref,
    id: installed.id,
    options: Object.fromEntries(installed.options),
    drifted: components.some(({ drifted }) => drifted),
    source: pkg ? (changed ? "changed" : "same") : "missing",
    components,
  };
}

function isReconfigured(prepared: Prepared, installed: InstalledComponent): boolean {
  return prepared.configHash !== installed.configHash || prepared.component.placement?.group !== installed.slot?.group;
}

function expectedComponents(
  tree: FileTree,
  core: Core,
  installed: InstalledPackage,
  pkg: Package,
): { prepared: Map<string, Prepared>; unknowable: Set<string> } {
  const places = placesByRecipe(tree, core, installed, pkg);
  const recovered = recoverSecrets(tree, installed, places);
  const lost = [...redactedOptions(installed)].filter((id) => !recovered.has(id));
  const { values } = resolveOptions(pkg.recipe!.options, new Map([...installed.options, ...recovered]));
  return {
    prepared: new Map(prepareAll(tree, core, pkg, values).map((each) => [sharingKey(each), each])),
    unknowable: new Set(places.filter(({ option }) => lost.includes(option!)).map(({ file }) => file)),
  };
}

function differences(tree: FileTree, prepared: Prepared): Difference[] {
  const { kind, to } = prepared;
  const present = tree.entry(to);
  if (!present) return [{ path: to, change: "removed" }];
  const wanted = FileTree.empty.with(to, contentOf(tree, prepared));
  // Demiurge reprints the file that it edits, so only its values can be compared.
  const reprinted = kind === "core" ? childPath(to, AGENT_FILE) : configFileOf(kind, to);
  const [a, b] = [wanted, tree].map((each) => readMapping(each, reprinted).root);
  const sameValues = a && b && configHash(a) === configHash(b);
  return diffTrees(wanted, FileTree.empty.with(to, withoutBytecode(present)))
    .filter(({ path }) => !(sameValues && path === reprinted))
    .map(({ path, before, after }) => ({ path, change: before ? (after ? "edited" : "removed") : "added" }));
}
