import { applyChanges, type Plan, planBetween } from "../files/plan.ts";
import type { FileTree } from "../files/tree.ts";
import { parentCores } from "../packages/cores/family.ts";
import { planPackage, refusedInstall } from "../packages/installing/install.ts";
import type { InstallPreview } from "../packages/installing/preview.ts";
import type { Stamp } from "../packages/installing/record-entry.ts";
import { type InstalledPackage, readRecord } from "../packages/installing/record.ts";
import { planReconfigure, planUpdate } from "../packages/installing/reinstall.ts";
import type { SecretPlace } from "../packages/installing/secret-places.ts";
import { sourceOf } from "../packages/installing/secrets.ts";
import { planUninstall, type UninstallPreview } from "../packages/installing/uninstall.ts";
import type { Answers, OptionValue } from "../packages/recipes/options.ts";
import { loadCatalog, type Package, splitRef } from "../packages/recipes/repository.ts";
import { withScratchCore } from "../packages/templates.ts";
import { error } from "../text/diagnostic.ts";
import { notedSecretPlaces, withNotedSecretPlaces } from "./secret-notes.ts";
import type { Workspace } from "./workspace.ts";

export type AnswerList = readonly (readonly [option: string, value: OptionValue])[];

/** A recipe's form as it is filled in. */
export interface FilledForm {
  readonly file: string;
  /** The core that the user chose, which may be gone. */
  readonly core: string | undefined;
  readonly answers: AnswerList;
  readonly secrets: AnswerList;
}

/** `configure` installs a recipe, or reconfigures it if the core has it already. */
export type PackageChange =
  | ({ readonly action: "configure" } & FilledForm)
  | { readonly action: "update"; readonly core: string; readonly ref: string }
  | { readonly action: "uninstall"; readonly core: string; readonly ref: string; readonly forceDrift: boolean };

export function coresOf({ documents }: Workspace): string[] {
  return documents.filter(({ type }) => type === "core").map(({ path }) => path);
}

/** The chosen core, or else the first that is no package's child. */
export function coreFor(workspace: Workspace, chosen: string | undefined): string | undefined {
  const cores = coresOf(workspace);
  if (chosen !== undefined && cores.includes(chosen)) return chosen;
  return parentCores(workspace.tree, cores)[0] ?? cores[0];
}

/** Where packages are tried: in a core of the workspace, or in a scratch one if it has none. */
export function trialGround(workspace: Workspace, chosen: string | undefined): { workspace: Workspace; core: string } {
  const core = coreFor(workspace, chosen);
  if (core !== undefined) return { workspace, core };
  const scratch = withScratchCore(workspace.tree);
  return { workspace: workspace.withTree(scratch.tree), core: scratch.core };
}

export function packageAt({ tree, repositories }: Workspace, file: string): Package | undefined {
  return loadCatalog(tree, repositories).packages.find((each) => each.file === file);
}

/** The core's record of this very package, and not of another repository's with the same id. */
export function installOf({ tree, repositories }: Workspace, core: string, pkg: Package): InstalledPackage | undefined {
  const installed = readRecord(tree, core).packages.find(({ id }) => id === pkg.id);
  const source = installed && sourceOf(loadCatalog(tree, repositories), installed);
  return source?.file === pkg.file || installed?.ref === pkg.ref ? installed : undefined;
}

/** The form outlives the options that it was filled in for. What was typed as a secret never answers a plain option. */
export function answersFor({ recipe }: Package, form: FilledForm): Answers {
  const [plain, all] = [new Map(form.answers), new Map([...form.answers, ...form.secrets])];
  return new Map(
    (recipe?.options ?? []).flatMap(({ id, secret }) => {
      const answer = (secret ? all : plain).get(id);
      return answer === undefined ? [] : [[id, answer] as const];
    }),
  );
}

/** The engine's preview, whose plan also keeps the notes of where secrets went. */
export function planChange(
  workspace: Workspace,
  core: string,
  change: PackageChange,
  stamp: Stamp,
): InstallPreview | UninstallPreview {
  const { tree, repositories } = workspace;
  const noting = <Preview extends InstallPreview | UninstallPreview>(ref: string, preview: Preview): Preview => ({
    ...preview,
    plan: withNotes(tree, preview.plan, splitRef(ref).id, "secretPlaces" in preview ? preview.secretPlaces : []),
  });
  const request = { repositories, core, stamp, secretPlaces: notedSecretPlaces(tree) };
  if (change.action === "uninstall") return noting(change.ref, planUninstall(tree, change));
  if (change.action === "update")
    return noting(change.ref, planUpdate(tree, { ...request, ref: change.ref, answers: new Map() }));

  const pkg = packageAt(workspace, change.file);
  if (!pkg) return refusedInstall(tree, core, [error("package.unknown-package", `${change.file} is not a recipe.`)]);
  const [answers, installed] = [answersFor(pkg, change), installOf(workspace, core, pkg)];
  return noting(
    pkg.ref,
    installed && pkg.sound
      ? planReconfigure(tree, { ...request, ref: installed.ref, answers })
      : planPackage(tree, pkg, { ...request, answers }),
  );
}

/** A note lasts until its file is removed, or written again by its package. So it outlives an uninstall that keeps the file. */
function withNotes(tree: FileTree, plan: Plan, packageId: string, added: readonly SecretPlace[]): Plan {
  if (plan.changes.length === 0) return plan;
  const after = applyChanges(tree, plan.changes);
  const written = new Set(plan.changes.map(({ path }) => path));
  const kept = notedSecretPlaces(tree).filter(
    (place) => after.file(place.file) && !(place.packageId === packageId && written.has(place.file)),
  );
  const places = new Map([...kept, ...added].map((place) => [JSON.stringify(place), place]));
  return planBetween(tree, withNotedSecretPlaces(after, [...places.values()]), plan.diagnostics);
}
