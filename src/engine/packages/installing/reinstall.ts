import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error, isError, warning } from "../../text/diagnostic.ts";
import { readCore, targetPath } from "../cores/core.ts";
import type { OptionError } from "../recipes/options.ts";
import { findPackage, loadCatalog } from "../recipes/repository.ts";
import { type InstallRequest, planPackage, refusedInstall } from "./install.ts";
import { configFileOf } from "./prepare.ts";
import type { InstallPreview } from "./preview.ts";
import { findInstalled, readRecord } from "./record.ts";
import type { SecretPlace } from "./secret-places.ts";
import { placesByRecipe, recoverSecrets, redactedOptions, sourceOf } from "./secrets.ts";
import { packageStatus } from "./status.ts";
import { driftOf } from "./uninstall.ts";

/** `ref` is matched against packages.yaml. An option that `answers` leaves out keeps its recorded value. */
export interface ReinstallRequest extends InstallRequest {
  /** The places that earlier installs into this workspace reported. */
  readonly secretPlaces?: readonly SecretPlace[];
}

/** Changes an installed package's answers. Its files come from the source as it is now, with a warning if that is news. */
export function planReconfigure(tree: FileTree, request: ReinstallRequest): InstallPreview {
  return reinstall(tree, request, true);
}

/** Brings an installed package up to its source. */
export function planUpdate(tree: FileTree, request: ReinstallRequest): InstallPreview {
  return reinstall(tree, request, false);
}

function reinstall(tree: FileTree, request: ReinstallRequest, warnOfNewSource: boolean): InstallPreview {
  const refused = (diagnostics: readonly Diagnostic[]): InstallPreview =>
    refusedInstall(tree, request.core, diagnostics);
  const record = readRecord(tree, request.core);
  if (record.diagnostics.some(isError)) return refused(record.diagnostics);
  const replaced = findInstalled(record, request.ref);
  if ("code" in replaced) return refused([replaced]);
  const catalog = loadCatalog(tree, request.repositories);
  const pkg = sourceOf(catalog, replaced) ?? findPackage(catalog, replaced.ref);
  if ("code" in pkg) return refused([pkg, ...catalog.diagnostics.filter(isError)]);
  if (!pkg.sound) return refused(pkg.diagnostics);

  const core = readCore(tree, request.core);
  const files = new Set(
    replaced.components.map((component) => configFileOf(component.kind, targetPath(core, component))),
  );
  const stored =
    request.secretPlaces?.filter(({ packageId, file }) => packageId === replaced.id && files.has(file)) ?? [];
  const recovered = recoverSecrets(
    tree,
    replaced,
    stored.length > 0 ? stored : placesByRecipe(tree, core, replaced, pkg),
  );
  const secrets = redactedOptions(replaced);
  const options = pkg.recipe!.options.map((option) =>
    // An answer that was given as a secret stays one, whatever the recipe says now.
    secrets.has(option.id) && !request.answers.has(option.id) ? { ...option, secret: true } : option,
  );
  const earlier = options.map(
    ({ id }) => [id, (secrets.has(id) ? recovered : replaced.options).get(id) ?? null] as const,
  );
  const lost = options
    .filter(({ id }) => secrets.has(id) && !recovered.has(id) && !request.answers.has(id))
    .map(({ id, node }): OptionError => {
      const message = `The secret given for "${id}" cannot be found in the core's files. Answer it again.`;
      return { option: id, diagnostic: error("package.secret-needed", message, node) };
    });

  const drift = driftOf(tree, core, replaced, "Undo the changes, or uninstall with --force-drift and install again.");
  const notes = [
    ...drift.map((each): Diagnostic => ({ ...each, severity: "error" })),
    ...lost.map((each) => each.diagnostic),
  ];
  if (warnOfNewSource && packageStatus(tree, core, replaced, pkg).source === "changed") {
    const message = `The source of "${replaced.id}" has changed since it was installed, so this also updates it.`;
    notes.push(warning("package.source-changed", message, { file: pkg.file }));
  }
  const answers = new Map([...earlier, ...request.answers]);
  const preview = planPackage(
    tree,
    { ...pkg, recipe: { ...pkg.recipe!, options } },
    { ...request, answers },
    { notes, replaced },
  );
  const unexplained = preview.optionErrors.filter(({ option }) => !lost.some((each) => each.option === option));
  return { ...preview, optionErrors: [...lost, ...unexplained] };
}
