import { expect, test } from "vitest";
import { FileTree } from "../engine/files/tree.ts";
import { install, STARTER } from "../engine/packages/testing/starter.ts";
import { Workspace } from "../engine/workspace/workspace.ts";
import { excerptFor } from "./excerpt.ts";

const excerpt = (tree: FileTree, path: string) => excerptFor(new Workspace(tree), path, tree);
const pathsOf = (tree: FileTree) => tree.walk().flatMap(([path, { kind }]) => (kind === "folder" ? [] : path));

const STACKS = FileTree.ofTexts({
  "drydock.yaml": "deployments:\n  one: [one.yaml] # stays\n  two: [two.yaml]\nspecs:\n  agent.yaml: {}\n",
  "one.yaml": "version: v1\nresources:\n  keys: {kind: secret.Store, impl: env, settings: {file: linked/keys.yaml}}\n",
  "two.yaml": "version: v1\nresources: {}\n",
  "agent.yaml": "version: 1\n",
  "shared/keys.yaml": "default: true\n",
  "shared/other.txt": "",
}).with("linked", { kind: "link", target: "shared" });

test("a deployment brings the files that it reads, through links, and a drydock.yaml without the rest", () => {
  const tree = excerpt(STACKS, "one.yaml");
  expect(pathsOf(tree)).toEqual(["drydock.yaml", "linked", "one.yaml", "shared/keys.yaml"]);
  expect(tree.text("drydock.yaml")).toBe("deployments:\n  one: [one.yaml] # stays\n");
  expect(new Workspace(tree).diagnostics).toEqual([]);
});

test("a file that is no document goes alone", () => {
  expect(pathsOf(excerpt(STACKS, "shared/other.txt"))).toEqual(["shared/other.txt"]);
});

test("a recipe brings its own sources and a core, and can be installed", () => {
  const tree = excerpt(STARTER, "repository/packages/team_notes.yaml");
  expect(tree.list("repository").map(([name]) => name)).toEqual(["bootstrap", "packages", "repository.yaml", "skill"]);
  expect(tree.list("repository/packages")).toHaveLength(1);
  expect(new Workspace(install(tree, "team_notes")).diagnostics).toEqual([]);
});

test("a core brings the child cores that it installed", () => {
  const tree = excerpt(install(STARTER, "voice_reply", { mode: "summary" }), "agents/assistant/agent.yaml");
  expect(tree.list("").map(([name]) => name)).toEqual(["agents"]);
  expect(tree.list("agents").map(([name]) => name)).toEqual(["assistant", "voice_summarizer"]);
});
