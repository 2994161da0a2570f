import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, info, isError, warning } from "../../text/diagnostic.ts";
import { valueOf } from "../../yaml/node.ts";
import { planPackage } from "../installing/install.ts";
import { findInstalled, readRecord } from "../installing/record.ts";
import { combinations } from "./combinations.ts";
import { type Answers, canEqual, type OptionValue } from "./options.ts";
import type { Condition, Option, Recipe } from "./recipe.ts";
import { findPackage, loadCatalog, type Repositories } from "./repository.ts";

export interface MatrixRequest {
  readonly repositories: Repositories;
  readonly ref: string;
  /** The core's folder. */
  readonly core: string;
  /** Held in every combination. */
  readonly answers?: Answers;
}

export interface MatrixRow {
  /** One for each of the matrix's `options`. Null is unanswered. */
  readonly values: readonly OptionValue[];
  /** The ids of the components that are installed or reused. */
  readonly components: readonly string[];
  /** None if the combination installs. */
  readonly errors: readonly Diagnostic[];
}

export interface OptionMatrix {
  /** The ids of the options that are varied. */
  readonly options: readonly string[];
  /** Whether there were too many combinations, so that the rows cover only every pair of values. */
  readonly pairwise: boolean;
  readonly rows: readonly MatrixRow[];
  /** A warning for each component and `config_when` entry that no answers reach. */
  readonly unreached: readonly Diagnostic[];
  /** Why nothing could be tried, or which answers were made up. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A matrix whose rows have yet to be tried, for a host that has other work to do in between. */
export interface MatrixTrials extends Omit<OptionMatrix, "rows"> {
  readonly trials: readonly (() => MatrixRow)[];
}

/** Tries the combinations of a recipe's bool and choice options. If the package is installed, each takes its place. */
export function optionMatrix(tree: FileTree, request: MatrixRequest): OptionMatrix {
  const { trials, ...matrix } = matrixTrials(tree, request);
  return { ...matrix, rows: trials.map((trial) => trial()) };
}

export function matrixTrials(
  tree: FileTree,
  { repositories, ref, core, answers = new Map() }: MatrixRequest,
): MatrixTrials {
  const pkg = findPackage(loadCatalog(tree, repositories), ref);
  if ("code" in pkg || !pkg.sound)
    return {
      options: [],
      pairwise: false,
      trials: [],
      unreached: [],
      diagnostics: "code" in pkg ? [pkg] : pkg.diagnostics,
    };
  const recipe = pkg.recipe!;
  const varied = recipe.options.filter((option) => valuesOf(option).length > 0 && !answers.has(option.id));
  const domains = varied.map(valuesOf);
  const { rows, pairwise } = combinations(domains.map(({ length }) => length));
  const installed = findInstalled(readRecord(tree, core), pkg.id);
  const replaced = "code" in installed ? undefined : installed;
  const fixed = [...standIns(recipe), ...answers];
  return {
    options: varied.map(({ id }) => id),
    pairwise,
    trials: rows.map((row) => () => {
      const values = row.map((index, column) => domains[column]![index] as OptionValue);
      const tried = new Map([...fixed, ...values.map((value, column) => [varied[column]!.id, value] as const)]);
      const { plan, components } = planPackage(
        tree,
        pkg,
        { core, answers: tried, stamp: { time: 0, random: 0 } },
        { replaced, trial: true },
      );
      return {
        values,
        components: components.filter(({ outcome }) => outcome !== "skipped").map(({ id }) => id),
        errors: plan.diagnostics.filter(isError),
      };
    }),
    unreached: unreached(recipe),
    diagnostics: standIns(recipe)
      .filter(([id]) => !answers.has(id) && !varied.some((option) => option.id === id))
      .map(([id]) => info("package.stand-in", `The required option "${id}" was tried with a made-up answer.`)),
  };
}

function valuesOf(option: Option): OptionValue[] {
  if (option.type !== "bool" && option.type !== "choice") return [];
  const values = option.type === "bool" ? [false, true] : option.choices.map(({ value }) => value);
  return canEqual(option, null) ? [...values, null] : values;
}

/** Answers for the required options that have no default, so that a trial fails only for reasons of its own. */
export function standIns({ options }: Recipe): [string, OptionValue][] {
  return options
    .filter((option) => option.required && (option.default === null || option.default === ""))
    .map((option) => [option.id, valuesOf(option)[0] ?? "example"]);
}

/** Decided from the conditions themselves, so it is exact for text options and for a pairwise matrix too. */
export function isReachable({ options }: Recipe, condition: Condition): boolean {
  return condition.every(({ name, value }) => {
    const agrees = condition.every((other) => other.name !== name || valueOf(other.value) === valueOf(value));
    return agrees && options.some((option) => option.id === name && canEqual(option, valueOf(value)));
  });
}

function unreached(recipe: Recipe): Diagnostic[] {
  return recipe.components.flatMap(({ id, when, overlays, node }) => {
    if (!isReachable(recipe, when))
      return [warning("package.unreached", `No answers install the component "${id}". Correct its when.`, node)];
    return overlays
      .filter((overlay) => !isReachable(recipe, [...when, ...overlay.when]))
      .map(({ at }) =>
        warning("package.unreached", `No answers apply this config_when of "${id}". Correct its when.`, at),
      );
  });
}
