import { expect } from "vitest";
import { applyChanges, type Plan } from "../../files/plan.ts";
import { FileTree } from "../../files/tree.ts";
import { filesIn } from "../../testing/disk.ts";
import { isError } from "../../text/diagnostic.ts";
import { planInstall } from "../installing/install.ts";
import { planUninstall } from "../installing/uninstall.ts";
import type { OptionValue } from "../recipes/options.ts";

export const CORE = "agents/assistant";
export const REPOSITORIES = new Map([["starter", "repository"]]);

export const STARTER = FileTree.ofTexts({
  ...filesIn("fixtures/starter/agents", "agents/"),
  ...filesIn("fixtures/starter/repository", "repository/"),
});

export function request(ref: string, answers: Record<string, OptionValue> = {}) {
  const stamp = { time: Date.UTC(2026, 6, 14, 12), random: 0.01 };
  return { repositories: REPOSITORIES, ref, core: CORE, answers: new Map(Object.entries(answers)), stamp };
}

export function errorsOf({ diagnostics }: Pick<Plan, "diagnostics">) {
  return diagnostics.filter(isError).map(({ code }) => code);
}

/** The tree after a plan that must have no error. */
export function applied(tree: FileTree, plan: Plan) {
  expect(plan.diagnostics.filter(isError)).toEqual([]);
  return applyChanges(tree, plan.changes);
}

export function install(tree: FileTree, ref: string, answers?: Record<string, OptionValue>) {
  return applied(tree, planInstall(tree, request(ref, answers)).plan);
}

export function uninstall(tree: FileTree, ref: string, forceDrift = false) {
  return applied(tree, planUninstall(tree, { ref, core: CORE, forceDrift }).plan);
}

/** Adds a recipe whose components and options are given in flow style. */
export function withRecipe(tree: FileTree, id: string, components: string, options = "") {
  const text = `schema_version: 1\nid: ${id}\noptions: [${options}]\ncomponents: [${components}]\n`;
  return tree.withText(`repository/packages/${id}.yaml`, text);
}

export function replacing(tree: FileTree, path: string, old: string, text: string) {
  expect(tree.text(path)).toContain(old);
  return tree.withText(
    path,
    tree.text(path)!.replace(old, () => text),
  );
}
