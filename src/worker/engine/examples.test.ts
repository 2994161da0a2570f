import { expect, test } from "vitest";
import { FileTree } from "../../engine/files/tree.ts";
import { KINDS } from "../../engine/packages/kinds.ts";
import { loadCatalog } from "../../engine/packages/recipes/repository.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { EXAMPLES } from "./examples.ts";

const workspaceOf = (wanted) => new Workspace(FileTree.ofTexts(EXAMPLES.find(({ id }) => id === wanted).files));

test.each(EXAMPLES.filter(({ id }) => id !== "faults"))("$name has no problem of any severity", ({ id, open }) => {
  const workspace = workspaceOf(id);
  expect(workspace.tree.file(open)).toBeDefined();
  expect(workspace.documents).not.toEqual([]);
  expect(workspace.diagnostics).toEqual([]);
});

test("the package repository uses every kind of component", () => {
  const { tree, repositories } = workspaceOf("packages");
  const used = loadCatalog(tree, repositories).packages.flatMap(({ recipe }) =>
    recipe.components.map(({ kind }) => kind),
  );
  expect(new Set(used)).toEqual(new Set(KINDS));
});

test("the planted faults are all found", () => {
  expect(workspaceOf("faults").diagnostics.map(({ code }) => code)).toMatchInlineSnapshot(`
    [
      "a3s.code.agent_release.invalid_field",
      "InvalidAgentSpec",
      "literal-secret",
      "deploy.unknown-dependency",
      "deploy.unknown-scheme",
      "deploy.missing-dep",
      "deploy.bad-value",
    ]
  `);
});
