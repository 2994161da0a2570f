import { expect, test } from "vitest";
import { FileTree } from "../../../engine/files/tree.ts";
import { Workspace } from "../../../engine/workspace/workspace.ts";
import { assistQueries } from "./assist.ts";

const workspace = new Workspace(
  FileTree.ofTexts({
    ".env": "TOKEN=hunter2\n",
    "a.yaml": "token: hunter2 # Tokens (a.k.a. keys)\n",
    "drydock.yaml": "deployments: {p: [deploy.yaml, prod.yaml]}\n",
    "deploy.yaml": "version: v1\nresources:\n  a:\n    kind: x\n    settings:\n      password: one\n",
    "prod.yaml": "resources: {a: {settings: {password: hunter2}}}\n",
  }),
);

function found(text: string, options = {}) {
  const { files } = assistQueries.search(workspace, { text, matchCase: false, wholeWord: false, ...options });
  return files.flatMap(({ path, matches }) => matches.map(({ range }) => `${path}:${range.from.column}`));
}

test("searches for literal text, by case and by word", () => {
  expect(found("token")).toEqual([".env:1", "a.yaml:1", "a.yaml:18"]);
  expect(found("Token", { matchCase: true })).toEqual(["a.yaml:18"]);
  expect(found("token", { wholeWord: true })).toEqual([".env:1", "a.yaml:1"]);
  expect(found("(a.k")).toEqual(["a.yaml:25"]);
});

test("neither a match nor a hover shows a secret", () => {
  const matches = assistQueries.search(workspace, { text: "e", matchCase: false, wholeWord: false });
  const hover = assistQueries.hover(workspace, { path: "deploy.yaml", position: { line: 6, column: 18 } });
  expect(JSON.stringify([matches, hover])).toMatch(/^(?!.*(hunt|r2)).*••••.*wins is prod\.yaml:1/);
});
