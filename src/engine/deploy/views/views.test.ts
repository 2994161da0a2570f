import { expect, test } from "vitest";
import { analysed } from "../testing/analysed.ts";
import { agentGraph } from "./agent-graph.ts";
import { explainValue } from "./explain.ts";
import { lifecycleOf } from "./lifecycle.ts";
import { resourceGraph } from "./resource-graph.ts";
import { deployResult } from "./result.ts";
import { checkSecrets } from "./secret-checks.ts";

const { model, diagnostics } = analysed(
  `
  version: v1
  resources:
    keys: { kind: secret.Store, impl: file, settings: { default: true, base: "\${base:keys}" } }
    llm:
      kind: inference.Provider
      impl: openai
      settings:
        id: old
        spec: { a: "\${secret:A}", b: "\${secret:B}", c: "\${secret:../A}" }
        profiles: [{ secrets: { api_key: hunter2 } }]
    infer: { kind: inference.Assembly, impl: unified, deps: { provider: llm, provider.b: lmm } }
    ws: { kind: workspace.Workspace, impl: local, settings: { file: ws.yaml } }
    hen: { kind: K, deps: { d: egg/shell } }
    egg: { kind: K, deps: { d: hen } }
  agents:
    a:
      card: { name: A }
      engine: { kind: agent.Engine, impl: graph, deps: { router: route }, settings: { graph: { file: g.yaml } } }
  runtime: { event_bus: hen, external_deps: [{ name: route, contract: inference.Router }] }
  #--- layer.yaml
  version: ""
  resources:
    llm: { settings: { id: "\${env:ID}-1", profiles: [{ secrets: { api_key: "\${env:KEY}" } }] } }
  #--- ws.yaml
  root: ~/work
  size: 1
  #--- keys/A
  swordfish
  #--- g.yaml
  name: g
  entry: ask
  nodes: [{ id: ask, type: inference }]
  edges: [{ from: ask, to: ask, condition: again }, { from: ask, to: __end__ }, { from: ask, to: gone }]
`,
  { ID: "eu", KEY: "opensesame", HOME: "/home/me" },
);

test("the resource graph shows order, faults, cycles, missing targets and implied edges", () => {
  const { nodes, edges } = resourceGraph(model, diagnostics);
  expect(
    nodes.map(({ id, category, badge = "-", fault }) => `${id} ${category} ${badge} ${fault?.severity ?? "ok"}`),
  ).toEqual([
    "resource:keys secret 1 ok",
    "resource:llm inference 2 ok",
    "resource:infer inference 3 error",
    "resource:ws workspace 4 error",
    "resource:hen resource - error",
    "resource:egg resource - error",
    "resource:route external - ok",
    "resource:lmm missing - ok",
    "agent:a agent - error",
  ]);
  expect(edges.map(({ to, label, style, fault }) => `${label} ${to} ${style} ${fault?.severity ?? "ok"}`)).toEqual([
    "secret resource:keys implied ok",
    "provider resource:llm plain ok",
    "provider.b resource:lmm plain error",
    "d /shell resource:egg conflict error",
    "d resource:hen conflict error",
    "router resource:route plain ok",
  ]);
});

test("an agent's graph shows its entry, conditions, loops and end", () => {
  expect(agentGraph(model, diagnostics, "a")).toMatchObject({
    nodes: [{ id: "ask", category: "inference", badge: "entry" }, { category: "end" }, { category: "missing" }],
    edges: [
      { to: "ask", label: "again", style: "conditional" },
      { fault: undefined },
      { fault: { severity: "error" } },
    ],
  });
});

test("the lifecycle leaves out what a cycle blocks", () => {
  expect(
    lifecycleOf(model)
      .map(({ phase, label }) => `${phase} ${label}`)
      .join(", "),
  ).toBe(
    "build keys, build llm, build infer, build ws, bind a.engine, close ws, close infer, close llm, close keys, close a.engine",
  );
});

test("a value names the layer that set it, what it overrode, and each step", () => {
  const path = ["resources", "llm", "settings", "id"];
  expect(explainValue(model, path)).toMatchObject({
    value: "<env:ID>-1",
    origins: [
      { at: { file: "main.yaml" }, written: "old", effect: "overridden" },
      { at: { file: "layer.yaml" }, written: "${env:ID}-1", effect: "sets" },
    ],
    steps: [{ reference: "${env:ID}", result: "<env:ID>" }],
  });
  expect(explainValue(model, path, true)).toMatchObject({ value: "eu-1", steps: [{ result: "eu" }] });
  expect(explainValue(model, path.slice(0, 3))?.origins).toMatchObject([{ effect: "merged" }, { effect: "merged" }]);
  expect(explainValue(model, ["version"])?.origins).toMatchObject([{ effect: "sets" }, { effect: "ignored" }]);
  expect(explainValue(model, ["resources", "ws", "settings", "root"])).toMatchObject({
    value: "/home/me/work",
    origins: [{ at: { file: "ws.yaml" }, written: "~/work" }],
    loadedBy: { file: "main.yaml" },
  });
  expect(explainValue(model, ["resources", "none"])).toBeUndefined();
});

test("secrets are tried without being shown", () => {
  expect(checkSecrets(model).map(({ outcome }) => outcome)).toEqual(["found", "not-found", "failed"]);
});

test("every view can be cloned, and holds no secret", () => {
  const key = ["resources", "llm", "settings", "profiles", 0, "secrets", "api_key"];
  const explanations = key.map((_, depth) => explainValue(model, key.slice(0, depth + 1), true));
  const views = [
    resourceGraph(model, diagnostics),
    lifecycleOf(model),
    deployResult(model),
    checkSecrets(model),
    explanations,
  ];
  expect(structuredClone(views)).toEqual(views);
  expect(JSON.stringify(views)).not.toMatch(/hunter2|swordfish|opensesame/);
});

test.each([
  ["tool.Source", "sim", 'Known impls: "mcp", "delegation".'],
  ["tool.Source", "mcpp", 'Did you mean "tool.Source/mcp"?'],
  ["tool.Sorce", "mcp", 'Did you mean "tool.Source/mcp"?'],
])("the hint for the unknown %s/%s is: %s", (kind, impl, hint) => {
  const { diagnostics } = analysed(`
    #--- main.yaml
    version: v1
    resources:
      odd: {kind: ${kind}, impl: ${impl}}
  `);
  expect(diagnostics[0].message.split("drydock.yaml. ")[1]).toBe(hint);
});
