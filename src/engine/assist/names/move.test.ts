import { expect, test } from "vitest";
import { planBetween } from "../../files/plan.ts";
import { notedSecretPlaces, withNotedSecretPlaces } from "../../workspace/secret-notes.ts";
import { newLines, withCursor } from "../testing/cursor.ts";
import { readyToMove, referrersOf } from "./move.ts";

const { workspace } = withCursor(`
  #--- drydock.yaml
  deployments: {p: [app/deploy.yaml]}
  embed: app/assets
  specs: {./spec.yaml: {}}
  #--- spec.yaml
  #--- app/deploy.yaml
  resources: {a: {kind: x, settings: {embed: a.yaml}}}
  agents: {b: {engine: {kind: agent.Engine, impl: graph, settings: {graph: {file: g/graph.yaml}}}}}
  #--- app/assets/a.yaml
  #--- app/g/graph.yaml
  nodes: [{type: script, config: {source: {file: g/run.js}}}]
  #--- app/g/run.js
  #--- repo/repository.yaml
  #--- repo/packages/p.yaml
  components: [{kind: tool, source: old}]
  #--- repo/tool/old/tool.yaml
  #--- core/agent.yaml
  #--- core/agent/input/first/slot.yaml
  #--- core/agent/pipelines.yaml
  input: {serial: [first]}
`);

test.each([
  ["app", "web", ["deployments: {p: [web/deploy.yaml]}", "embed: web/assets"]],
  [
    "app/g",
    "app/a, b",
    [expect.stringContaining('{file: "a, b/graph.yaml"}'), expect.stringContaining('"a, b/run.js"')],
  ],
  ["app/assets/a.yaml", "app/assets/b.yaml", [expect.stringContaining("{embed: b.yaml}")]],
  ["spec.yaml", "s/spec.yaml", ["specs: {./s/spec.yaml: {}}"]],
  [
    "drydock.yaml",
    "app/drydock.yaml",
    ["deployments: {p: [deploy.yaml]}", "embed: assets", "specs: {../spec.yaml: {}}"],
  ],
  ["repo/tool/old", "repo/tool/no", ['components: [{kind: tool, source: "no"}]']],
  ["core/agent/input/first", "core/agent/input/one", ["input: {serial: [one]}"]],
  ["repo", "other", []],
])("moving %s to %s", (from, to, lines) => {
  const { tree } = readyToMove(workspace, from, to);
  expect(Object.values(newLines(workspace, planBetween(workspace.tree, tree))).flat()).toEqual(lines);
});

test("says which references cannot follow, and which outlive a file", () => {
  const { tree, diagnostics } = readyToMove(workspace, "app/g/run.js", "run.js");
  expect(planBetween(workspace.tree, tree).changes).toEqual([]);
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("app/g/graph.yaml:1") }]);
  expect(referrersOf(workspace, "app/g")[0]?.message).toBe("app/g is still referred to at app/deploy.yaml:2.");
});

test("the noted places of secrets follow", () => {
  const noted = withNotedSecretPlaces(workspace.tree, [{ file: "core/config.yaml", path: ["a"], packageId: "p" }]);
  const { tree } = readyToMove(workspace.withTree(noted), "core", "main");
  expect(notedSecretPlaces(tree)).toMatchObject([{ file: "main/config.yaml" }]);
});
