import { type Plan, planBetween } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, isError, warning } from "../../text/diagnostic.ts";
import { toJson } from "../../yaml/data.ts";
import { type Core, readCore, targetPath } from "../cores/core.ts";
import { compareFaults } from "../cores/load-checks.ts";
import { type Pipelines, pipelinesOf, removeSlots } from "../cores/pipelines.ts";
import { editFile } from "../document.ts";
import { PIPELINES_FILE } from "../kinds.ts";
import {
  type ComponentRecord,
  findInstalled,
  hasDrifted,
  type InstalledComponent,
  type InstalledPackage,
  readRecord,
  recordedTargetFault,
  refreshedHashes,
  sharingKey,
} from "./record.ts";

export interface UninstallRequest {
  readonly ref: string;
  /** The core's folder. */
  readonly core: string;
  /** Delete edited and added files too. */
  readonly forceDrift?: boolean;
}

export interface UninstallPreview {
  readonly plan: Plan;
  /** The package's records. `remove` is false on those that another package still uses. */
  readonly components: readonly ComponentRecord[];
  readonly drifted: readonly string[];
  readonly pipelines: { readonly before: Pipelines; readonly after: Pipelines };
  readonly warnings: readonly string[];
}

/** A warning for each component of the package that differs from what was installed. */
export function driftOf(tree: FileTree, core: Core, { components }: InstalledPackage, advice: string): Diagnostic[] {
  return components
    .filter((component) => hasDrifted(tree, core, component))
    .map(({ target, slot, packageId, node }) => {
      const subject = slot ? `${target} or ${PIPELINES_FILE}` : target;
      return warning("package.drift", `${subject} has changed since "${packageId}" was installed. ${advice}`, node);
    });
}

/** Works from packages.yaml alone. */
export function planUninstall(tree: FileTree, { ref, core: folder, forceDrift }: UninstallRequest): UninstallPreview {
  const before = pipelinesOf(tree, folder);
  const refused = (diagnostics: readonly Diagnostic[]): UninstallPreview => ({
    plan: { changes: [], diagnostics },
    components: [],
    drifted: [],
    pipelines: { before, after: before },
    warnings: [],
  });
  const record = readRecord(tree, folder);
  if (record.diagnostics.some(isError)) return refused(record.diagnostics);
  const leaving = findInstalled(record, ref);
  if ("code" in leaving) return refused([leaving]);
  const core = readCore(tree, folder);
  const badTargets = leaving.components.flatMap((component) => recordedTargetFault(tree, core, component) ?? []);
  if (badTargets.length > 0) return refused(badTargets);

  const others = record.packages.filter((each) => each !== leaving);
  const sharers = new Map(
    others.flatMap(({ components }) => components.map((each) => [sharingKey(each), each.packageId])),
  );
  const removed = leaving.components.filter((component) => !sharers.has(sharingKey(component)));
  const emptied = removeSlots(
    tree.withAll(removed.map((component) => [targetPath(core, component), null])),
    folder,
    removed.flatMap(({ slot }) => slot ?? []),
  );
  const after =
    others.length === 0
      ? emptied.with(record.file, null)
      : editFile(emptied, record.file, [
          ...refreshedHashes(tree, emptied, core, others),
          { op: "remove", path: ["installed", leaving.index] },
        ]);

  const remark = (component: InstalledComponent): Diagnostic[] => {
    const { target, node } = component;
    const sharer = sharers.get(sharingKey(component));
    if (sharer !== undefined)
      return [warning("package.kept", `${target} is kept, since "${sharer}" uses it too.`, node)];
    return tree.entry(targetPath(core, component)) ? [] : [warning("package.gone", `${target} is already gone.`, node)];
  };
  const drift = driftOf(tree, core, leaving, "Uninstalling needs --force-drift, which discards the changes.");
  const remarks = [
    ...drift.map((each): Diagnostic => (forceDrift ? each : { ...each, severity: "error" })),
    ...leaving.components.flatMap(remark),
  ];
  const diagnostics = [...record.diagnostics, ...remarks, ...compareFaults(tree, after, folder)];
  return {
    plan: diagnostics.some(isError) ? { changes: [], diagnostics } : planBetween(tree, after, diagnostics),
    components: leaving.components.map((component) => ({
      ...(toJson(component.node) as ComponentRecord),
      remove: !sharers.has(sharingKey(component)),
    })),
    drifted: leaving.components.filter((component) => hasDrifted(tree, core, component)).map(({ target }) => target),
    pipelines: { before, after: pipelinesOf(after, folder) },
    warnings: remarks.map(({ message }) => message),
  };
}
