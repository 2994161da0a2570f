import { expect, test } from "vitest";
import { newLines, withCursor } from "../testing/cursor.ts";
import { planRename } from "./rename.ts";

function renamed(fixture: string, name: string) {
  const { workspace, at } = withCursor(fixture);
  const plan = planRename(workspace, at, name);
  return plan.diagnostics[0]?.code ?? newLines(workspace, plan);
}

const STACKS = `
  #--- drydock.yaml
  deployments: {dev: [base.yaml, dev.yaml], prod: [base.yaml, prod.yaml]}
  #--- base.yaml
  version: v1
  resources:
    bus: {kind: event.Bus, impl: bus} # the bus
    user: {kind: x, Deps: {bus: 'bus/item'}}
  agents:
    helper: {engine: {kind: agent.Engine, impl: graph, settings: {graph: {file: graph.yaml}}}}
  #--- dev.yaml
  runtime: {event_bus: b‸us, dynamic_catalog: {tools: {helper: user}}}
  #--- prod.yaml
  resources:
    "bus": {impl: nats}
  #--- graph.yaml
  entry: bus
  nodes: [{id: bus}, {id: other}]
  edges: [{from: bus, to: __end__}]
  #--- elsewhere/deploy.yaml
  resources: {bus: {kind: x}}
`;
const at = (before: string, after: string) => STACKS.replace("‸", "").replace(before + after, `${before}‸${after}`);

test("renames a resource in every stack that shares it, and quotes what the dialect would misread", () => {
  expect(renamed(STACKS, "no")).toEqual({
    "base.yaml": ['"no": {kind: event.Bus, impl: bus} # the bus', "user: {kind: x, Deps: {bus: 'no/item'}}"],
    "dev.yaml": ['runtime: {event_bus: "no", dynamic_catalog: {tools: {helper: user}}}'],
    "prod.yaml": ['"no": {impl: nats}'],
  });
});

test("renames an agent and a graph's node", () => {
  expect(renamed(at("  hel", "per: {engine"), "助手")).toMatchObject({
    "dev.yaml": ["runtime: {event_bus: bus, dynamic_catalog: {tools: {助手: user}}}"],
  });
  expect(renamed(at("id: ", "bus"), "a, b")).toEqual({
    "graph.yaml": ["entry: a, b", 'nodes: [{id: "a, b"}, {id: other}]', 'edges: [{from: "a, b", to: __end__}]'],
  });
});

test.each([
  [STACKS, "user", "rename.taken"],
  [STACKS, "a/b", "rename.bad-name"],
  [STACKS, " ", "rename.bad-name"],
  [at("id: ", "bus"), "__end__", "rename.bad-name"],
  [at("  hel", "per: {engine"), "default", "rename.bad-name"],
  [at("ver", "sion"), "x", "rename.no-name"],
  [STACKS.replace("{impl: nats}", "{impl: nats"), "x", "edit.broken-file"],
])("refuses case %#", (fixture, name, code) => {
  expect(renamed(fixture, name)).toBe(code);
});

test("works in a broken file whose unread part does not hold the name", () => {
  const fixture = "#--- deploy.yaml\nresources:\n  a‸: {kind: x}\n  b:\n    kind: x\n    imp\n    deps: {d: a}";
  expect(renamed(fixture, "c")).toEqual({ "deploy.yaml": ["c: {kind: x}", "deps: {d: c}"] });
});

test("a store without an id takes its references along, also in a settings file", () => {
  const fixture = `
    #--- deploy.yaml
    resources:
      vault‸: {kind: secret.Store, impl: env}
      a: {kind: x, settings: {file: a.yaml}}
    #--- a.yaml
    key: \${secret:vault.vault}
    text: \\\${secret:vault.KEY}`;
  expect(renamed(fixture, "safe")).toMatchObject({ "a.yaml": ["key: ${secret:safe.vault}"] });
  expect(renamed(fixture, "a.b")).toBe("rename.bad-name");
});

test("a value that only shares the name through an alias keeps it", () => {
  const fixture = `
    #--- deploy.yaml
    resources:
      a‸: {kind: x, impl: &impl a}
      b: {kind: x, deps: {d: &ref a, e: *ref, f: *impl}, settings: {id: *ref}}`;
  expect(renamed(fixture, "z")).toEqual({
    "deploy.yaml": ["z: {kind: x, impl: &impl a}", "b: {kind: x, deps: {d: &ref z, e: *ref, f: z}, settings: {id: a}}"],
  });
});

test("renames an option in conditions and templates", () => {
  const fixture = `
    #--- repository.yaml
    schema_version: 1
    #--- packages/p.yaml
    options: [{id: tone}, {id: tones}]
    components:
      - when: {to‸ne: warm}
        config:
          deep:
            text: |
              \${options.tone}, \${options.tones} and \${options.tone}`;
  expect(renamed(fixture, "on")).toEqual({
    "packages/p.yaml": [
      'options: [{id: "on"}, {id: tones}]',
      '- when: {"on": warm}',
      "${options.on}, ${options.tones} and ${options.on}",
    ],
  });
});

test("renames a capability and a variable between drydock.yaml and a JSON spec", () => {
  const fixture = `
    #--- drydock.yaml
    capabilities: [{id: search}, {id: b, dependencies: [search]}]
    specs: {a.json: {interpolation_names: [MODEL]}, b.json: {interpolation_names: [MODEL]}}
    #--- a.json
    {"version": 1, "provider": {"name": "x", "model": "\${MODEL}"},
     "capabilities": [{"id": "search"}]}`;
  expect(renamed(fixture.replace('"search', '"‸search'), "find")).toEqual({
    "drydock.yaml": ["capabilities: [{id: find}, {id: b, dependencies: [find]}]"],
    "a.json": ['"capabilities": [{"id": "find"}]}'],
  });
  expect(renamed(fixture.replace("{MODEL", "{MO‸DEL"), "M")).toEqual({
    "drydock.yaml": ["specs: {a.json: {interpolation_names: [M]}, b.json: {interpolation_names: [MODEL]}}"],
    "a.json": ['{"version": 1, "provider": {"name": "x", "model": "${M}"},'],
  });
});
