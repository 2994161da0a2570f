import { applyChanges } from "../../../engine/files/plan.ts";
import { readCore } from "../../../engine/packages/cores/core.ts";
import { type CommandLines, installCommands } from "../../../engine/packages/installing/command-lines.ts";
import type { Conflict } from "../../../engine/packages/installing/conflicts.ts";
import type { InstallPreview, ComponentPreview } from "../../../engine/packages/installing/preview.ts";
import { packageStatus } from "../../../engine/packages/installing/status.ts";
import { describePackage, type PackageListing } from "../../../engine/packages/recipes/listing.ts";
import { matrixTrials, type OptionMatrix } from "../../../engine/packages/recipes/matrix.ts";
import { type OptionError, redact } from "../../../engine/packages/recipes/options.ts";
import { type Diagnostic, isError } from "../../../engine/text/diagnostic.ts";
import {
  type AnswerList,
  answersFor,
  coreFor,
  coresOf,
  type FilledForm,
  installOf,
  packageAt,
  type PackageChange,
  planChange,
  trialGround,
} from "../../../engine/workspace/package-change.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { type ChangedFiles, changedFiles } from "../../../exchange/changed-files.ts";
import { MASK, maskValue } from "../../../exchange/secrets/blank.ts";
import type { Handlers } from "../api.ts";
import { givingWay } from "../giving-way.ts";

export interface RecipeForm {
  readonly listing: PackageListing;
  readonly cores: readonly string[];
  /** Absent if the workspace has none. */
  readonly core: string | undefined;
  readonly installed?: {
    readonly ref: string;
    /** Redacted. */
    readonly answers: AnswerList;
    readonly drifted: boolean;
    readonly outdated: boolean;
  };
}

export interface ChangePreview {
  /** The core's folder. */
  readonly core: string;
  /** Whether the recipe itself is at fault, as it often is while it is typed. */
  readonly broken: boolean;
  readonly refused: boolean;
  readonly pipelines: InstallPreview["pipelines"];
  readonly changes: ChangedFiles;
  readonly components: readonly ComponentPreview[];
  readonly conflicts: readonly Conflict[];
  readonly optionErrors: readonly OptionError[];
  /** All but the conflicts. */
  readonly diagnostics: readonly Diagnostic[];
}

/** One for all previews, so that `installed_at` stands still in the diff. */
const PREVIEW_STAMP = { time: Date.now(), random: 0 };

/** The trace hides whatever the diff would. */
function masked(component: ComponentPreview): ComponentPreview {
  const config = component.config.map((value) => ({
    ...value,
    text: value.secret ? MASK : maskValue(String(value.path.findLast((step) => typeof step === "string")), value.text),
  }));
  return { ...component, config };
}

export const recipeQueries = {
  recipeForm(workspace: Workspace, { file, core: chosen }: Pick<FilledForm, "file" | "core">): RecipeForm | undefined {
    const [pkg, core] = [packageAt(workspace, file), coreFor(workspace, chosen)];
    if (!pkg) return undefined;
    const form = { listing: describePackage(pkg), cores: coresOf(workspace), core };
    const installed = core === undefined ? undefined : installOf(workspace, core, pkg);
    if (core === undefined || !installed) return form;
    const { tree } = workspace;
    const source = pkg.sound ? { ...pkg, alias: installed.alias } : undefined;
    const status = packageStatus(tree, readCore(tree, core), installed, source);
    const answers = Object.entries(redact(pkg.recipe?.options ?? [], installed.options));
    return {
      ...form,
      installed: { ref: installed.ref, answers, drifted: status.drifted, outdated: status.source === "changed" },
    };
  },

  changePreview(current: Workspace, { change, shown }: { change: PackageChange; shown?: string }): ChangePreview {
    const { workspace, core } =
      change.action === "configure" ? trialGround(current, change.core) : { workspace: current, core: change.core };
    const preview = planChange(workspace, core, change, PREVIEW_STAMP);
    const { plan, pipelines } = preview;
    const install = "conflicts" in preview ? preview : undefined;
    return {
      core,
      broken: change.action === "configure" && !packageAt(workspace, change.file)?.sound,
      refused: plan.diagnostics.some(isError),
      pipelines,
      changes: changedFiles(workspace, workspace.withTree(applyChanges(workspace.tree, plan.changes)), shown),
      components: install?.components.map(masked) ?? [],
      conflicts: install?.conflicts ?? [],
      optionErrors: install?.optionErrors ?? [],
      diagnostics: plan.diagnostics.filter(({ code }) => code !== "package.conflict"),
    };
  },

  installCommands(workspace: Workspace, form: FilledForm): CommandLines | undefined {
    const [pkg, core] = [packageAt(workspace, form.file), coreFor(workspace, form.core)];
    if (!pkg || core === undefined) return undefined;
    const { repositories } = workspace;
    return installCommands(describePackage(pkg), { repositories, core, answers: answersFor(pkg, form) });
  },

  /** The options that `form` answers are held, and the rest of the bools and choices varied. */
  async optionMatrix(current: Workspace, form: FilledForm): Promise<OptionMatrix | undefined> {
    const { workspace, core } = trialGround(current, form.core);
    const { tree, repositories } = workspace;
    const pkg = packageAt(workspace, form.file);
    if (!pkg?.sound) return undefined;
    const { trials, ...matrix } = matrixTrials(tree, {
      repositories,
      ref: pkg.ref,
      core,
      answers: answersFor(pkg, form),
    });
    return { ...matrix, rows: await givingWay(trials) };
  },
} satisfies Handlers;
