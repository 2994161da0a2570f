import type { Plan } from "../../engine/files/plan.ts";
import type { InstallPreview } from "../../engine/packages/installing/preview.ts";
import type { CoreStatus } from "../../engine/packages/installing/status.ts";
import type { UninstallPreview } from "../../engine/packages/installing/uninstall.ts";
import { GROUPS, PHASES } from "../../engine/packages/kinds.ts";
import { MAX_COMBINATIONS } from "../../engine/packages/recipes/combinations.ts";
import type { PackageListing } from "../../engine/packages/recipes/listing.ts";
import type { OptionMatrix } from "../../engine/packages/recipes/matrix.ts";
import type { Rivalry } from "../../engine/packages/recipes/rivalries.ts";
import { isError } from "../../engine/text/diagnostic.ts";
import type { Disk } from "../disk.ts";
import { printable } from "../terminal.ts";

interface Flags {
  readonly preview?: boolean;
  readonly strict?: boolean;
}

/** A titled table, or nothing if it has no rows. */
function section(title: string, rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const lines = cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ")}`.trimEnd());
  return rows.length === 0 ? [] : ["", printable(title), ...lines];
}

export function describeList(disk: Disk, offered: readonly PackageListing[], status?: CoreStatus): string[] {
  const SOURCES = { same: "", changed: "update available", missing: "source not given" };
  const installed = (status?.packages ?? []).flatMap(({ ref, drifted, source, components }) => [
    [ref, drifted ? "drifted" : "clean", SOURCES[source]],
    ...components
      .flatMap((component) => (component.drifted ? (component.differences ?? []) : []))
      .map(({ change, path }) => ["", change, disk.spell(path)]),
  ]);
  const packages = offered.map(({ ref, name, summary }) => [ref, name, summary.trim().replace(/\s+/g, " ")]);
  return [
    ...section("Packages", packages.length > 0 ? packages : [["none"]]),
    ...(status ? section("Installed", installed.length > 0 ? installed : [["none"]]) : []),
  ];
}

export function describeInstall(disk: Disk, preview: InstallPreview, flags: Flags): string[] {
  if (isRefused(preview.plan, flags)) return ["Nothing was changed."];
  return [
    ...section(
      "Options",
      Object.entries(preview.options).map(([id, value]) => [id, JSON.stringify(value)]),
    ),
    ...section(
      "Components",
      preview.components.map(({ outcome, kind, target, reason }) => [outcome, kind, target, reason]),
    ),
    ...section(
      "Capabilities",
      preview.capabilities.map((each) => [each]),
    ),
    ...describeChanges(disk, preview, flags),
  ];
}

export function describeUninstall(disk: Disk, preview: UninstallPreview, flags: Flags): string[] {
  return isRefused(preview.plan, flags) ? ["Nothing was changed."] : describeChanges(disk, preview, flags);
}

function isRefused({ diagnostics }: Plan, { strict }: Flags): boolean {
  return diagnostics.some((each) => isError(each) || (strict && each.severity === "warning"));
}

function describeChanges(
  disk: Disk,
  { plan, pipelines }: InstallPreview | UninstallPreview,
  { preview }: Flags,
): string[] {
  const lanes = PHASES.flatMap((phase) =>
    GROUPS.flatMap((group) => {
      const [before, after] = [pipelines.before, pipelines.after].map((each) => `[${each[phase][group].join(", ")}]`);
      return before === after ? [] : [[`${phase}.${group}`, `${before} -> ${after}`]];
    }),
  );
  const files = plan.changes
    .filter(({ before, after }) => (after ?? before)?.kind !== "folder")
    .map(({ path, before, after }) => [before ? (after ? "~" : "-") : "+", disk.spell(path)]);
  return [
    ...section("Pipelines", lanes),
    ...section(preview ? "Files that would change" : "Files changed", files),
    ...(plan.changes.length === 0 ? ["", "There is nothing to change."] : []),
  ];
}

export function describeMatrix({ options, rows, pairwise }: OptionMatrix): string[] {
  const body = rows.map(({ values, components, errors }) => [
    ...values.map((value) => String(value ?? "(unanswered)")),
    errors.length === 0 ? "ok" : "fails",
    errors[0]?.message ?? components.join(", "),
  ]);
  const title = pairwise
    ? `There are over ${MAX_COMBINATIONS} combinations. These ${rows.length} cover every pair of values`
    : `Combinations: ${rows.length}`;
  return rows.length === 0 ? [] : section(title, [[...options, "result", "components"], ...body]);
}

export function describeRivalries(rivalries: readonly Rivalry[]): string[] {
  const REASONS = { target: "is claimed by", config: "is configured differently by", id: "shares its id among" };
  if (rivalries.length === 0) return ["No two packages compete for a target."];
  return rivalries.flatMap(({ target, over, sides }) =>
    section(
      `${target} ${REASONS[over]}`,
      sides.map((side) => [side.map(({ ref, when }) => (when ? `${ref} (when ${when})` : ref)).join(", ")]),
    ),
  );
}
