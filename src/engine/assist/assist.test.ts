import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dedent } from "../testing/marked.ts";
import { Workspace } from "../workspace/workspace.ts";
import { complete, definitions, hover, outline, references } from "./assist.ts";
import { CURSOR, withCursor } from "./testing/cursor.ts";

function at(fixture: string, lineBreak?: string) {
  const { workspace, at: span } = withCursor(fixture, lineBreak);
  return [workspace, { file: span.file, offset: span.start }] as const;
}

const labels = (fixture: string) => complete(...at(fixture)).items.map(({ label }) => label);

/** The file after taking a completion, with the cursor mark in each empty hole. */
function completed(fixture: string, label: string, lineBreak?: string) {
  const [workspace, cursor] = at(fixture, lineBreak);
  const { start, end, text } = complete(workspace, cursor).items.find((each) => each.label === label)!;
  const typed = text.replace(/\\(.)|\$\{\d+(?::(.*?))?\}/g, (_, escaped, initial) => escaped ?? initial ?? CURSOR);
  const old = workspace.tree.text(cursor.file)!;
  return old.slice(0, start) + typed + old.slice(end);
}

const deploy = (text: string) => `#--- deploy.yaml\n${dedent(text)}`;
const recipe = (text: string) => `#--- repository.yaml
schema_version: 1
#--- input/tone/config.yaml
volume: 1
voice: {pitch: 2}
#--- agents/main/agent.yaml
#--- input/greet/slot.yaml
#--- packages/p.yaml\n${dedent(text)}`;
const RESOURCES = `resources:
  bus: {kind: event.Bus, impl: memory}
  "no": {kind: inference.Provider, impl: openai}
  vault: {kind: secret.Store, impl: env, settings: {id: safe}}
`;

describe("completion", () => {
  test.each([
    ["  a:\n    ki‸\n    impl: x", "kind", "  a:\n    kind: ‸\n    impl: x"],
    ["  a:\n    im‸pol: x", "impl", "  a:\n    impl: x"],
    ["  a:\n    ‸", "deps", "  a:\n    deps:\n      ‸"],
    ["  a:\n    impl: ‸\n    kind: event.Bus", "memory", "  a:\n    impl: memory\n    kind: event.Bus"],
    ["  a: {kind: 'ev‸'} # why", "event.Bus", "  a: {kind: 'event.Bus'} # why"],
    ["  a: {kind: event.Bus, ‸", "impl", "  a: {kind: event.Bus, impl: ‸"],
    ["  a: {kind: inference.Assembly, impl: unified, deps: {‸}}", "provider", "deps: {provider: ‸}}"],
    ["  a: {kind: inference.Assembly, impl: unified, deps: {provider: ‸}}", "no", 'deps: {provider: "no"}}'],
    ["  a: {kind: x, settings: {url: a/${‸}}}", "${env:…}", '{url: "a/${env:‸}"}}'],
    ["  a:\n    settings:\n      key: ${secret:‸}", "${secret:safe.…}", "key: ${secret:safe.‸}"],
    ["  a:\n    settings:\n      text: |\n        # it's ${b‸\n", "${board:…}", "# it's ${board:‸}"],
    [
      "  ‸",
      "inference.Assembly/unified",
      "  assembly:\n    kind: inference.Assembly\n    impl: unified\n    deps:\n      provider: ‸",
    ],
    ["  ‸", "event.Bus/memory", "  bus_2:\n    kind: event.Bus\n    impl: memory"],
    [
      "agents:\n  a:\n    commit:\n      - ‸",
      "hook (memory.turn)",
      "      - type: memory.turn\n        deps:\n          memory: ‸",
    ],
    [
      "agents:\n  a:\n    commit:\n      - type: x\n      ‸",
      "hook (memory.turn)",
      "x\n      - type: memory.turn\n        deps:",
    ],
    ["agents:\n  a:\n    commit:\n      ‸", "hook (memory.turn)", "commit:\n      - type: memory.turn\n        deps:"],
  ])("%j takes %s", (rest, label, result) => {
    expect(completed(deploy(RESOURCES + rest), label)).toContain(result);
  });

  test("offers only what fits, and nothing in a comment", () => {
    expect(labels(deploy(`${RESOURCES}runtime:\n  event_bus: ‸`))).toEqual(["bus"]);
    expect(labels(deploy(`${RESOURCES}  a:\n    kind: x\n    ‸\n    deps: {}`))).toEqual(["impl", "settings"]);
    expect(labels(deploy(`${RESOURCES}  a:\n    kind: x # ‸`))).toEqual([]);
  });

  test("offers no dep target that would close a cycle, or that a store cannot need", () => {
    const chain = "resources:\n  a: {kind: x, deps: {d: ‸}}\n  b: {kind: x, deps: {d: a}}\n  c: {kind: x}";
    expect(labels(deploy(chain))).toEqual(["c"]);
    expect(labels(deploy(`${RESOURCES}  a: {kind: secret.Store, deps: {d: ‸}}`))).toEqual(["vault"]);
  });

  test("follows the file's indentation, line ends and JSON", () => {
    const wide = deploy("resources:\n    a:\n        kind: x\n        ‸");
    expect(completed(wide, "deps", "\r\n")).toContain("        deps:\r\n            ‸\r\n");
    const json = '#--- deploy.json\n{\n  "resources": {\n    "a": {\n      "‸"\n      "impl": "x"\n    }\n  }\n}';
    expect(completed(json, "kind")).toContain('      "kind": "‸",\n      "impl"');
  });

  test("knows a later layer, a settings file, a graph and a declared kind", () => {
    const files = (cursorIn: string, text: string) =>
      Object.entries({
        "drydock.yaml": `deployments: {prod: [deploy.yaml, prod.yaml]}
kinds: [{kind: my.Db, settings: {properties: {mode: {$ref: "#/$defs/m"}}, $defs: {m: {enum: [fast, "off"]}}}}]`,
        "deploy.yaml": `resources: {db: {kind: my.Db, settings: {file: db.yaml}}}
agents: {a: {engine: {kind: agent.Engine, impl: graph, settings: {graph: {file: g/graph.yaml}}}}}`,
        "prod.yaml": "",
        "db.yaml": "",
        "g/graph.yaml": "",
        [cursorIn]: text,
      })
        .map(([path, each]) => `#--- ${path}\n${each}`)
        .join("\n");
    expect(labels(files("prod.yaml", "resources:\n  ‸"))).toContain("db");
    expect(labels(files("prod.yaml", "resources:\n  db:\n    settings:\n      ‸"))).toEqual(["mode", "file", "embed"]);
    expect(labels(files("prod.yaml", "resources: {db: {settings: {file: ‸}}}"))).toContain("g/graph.yaml");
    expect(completed(files("db.yaml", "mode: ‸"), "off")).toBe('mode: "off"\n');
    expect(labels(files("g/graph.yaml", "nodes: [{id: one}]\nedges:\n  - to: ‸"))).toEqual(["one", "__end__"]);
    expect(labels(files("g/graph.yaml", "nodes:\n  - type: tool\n    config:\n      ‸"))).toContain("results_key");
  });

  test.each([
    ["    source: ‸", ["greet", "tone"]],
    ["    pipeline: {after: ‸}", ["greet", "tone"]],
    ["    when:\n      ‸", ["mood"]],
    ["    when: {mood: ‸}", ["calm", "warm"]],
    ["    config: {a: '${‸'}", ["${options.mood}"]],
    ["    source: tone\n    config:\n      voice:\n        ‸", ["pitch"]],
  ])("in a recipe, %j", (rest, expected) => {
    const start = "options: [{id: mood, choices: [calm, {value: warm}]}]\ncomponents:\n  - kind: input\n";
    expect(labels(recipe(start + rest))).toEqual(expected);
  });

  test("knows slots, tools, pipelines, specs and drydock.yaml", () => {
    const core = "#--- agent.yaml\n#--- agent/input/base/slot.yaml\nfailure_policy: \n#--- agent/pipelines.yaml\n";
    expect(labels(`${core}input:\n  serial:\n  - ‸`)).toEqual(["base"]);
    expect(labels(core.replace("policy: ", "policy: ‸"))).toEqual(["soft", "hard"]);
    expect(labels(`${core}#--- agent/tools/t/tool.yaml\nri‸`)).toContain("risk");
    const spec = "#--- drydock.yaml\ncapabilities: [{id: web}]\n#--- a.yaml\nversion: 1\nprovider: {name: x}\n";
    expect(labels(`${spec}capabilities:\n  - id: ‸`)).toEqual(["web"]);
    expect(labels(spec.replace("capabilities:", "specs:\n  ‸\ncapabilities:"))).toEqual(["a.yaml"]);
  });

  test("knows a manifest that does not parse", () => {
    const manifest = (rest: string) => `#--- .a3s/asset.acl\nagent_release {\n    schema='x'\n${rest}`;
    expect(completed(manifest("    sec‸"), "secret")).toContain(
      "secret '‸' {\n        target='‸'\n        destination='‸'\n    }",
    );
    expect(labels(manifest("storage {\n cache = ‸\n"))).toEqual(["none", "ephemeral"]);
    expect(labels(manifest("entrypoint {\n args = [\n'a',\n]\n ‸\n}"))).toEqual(["command"]);
  });

  test("caps a long list by what is typed", () => {
    const many = Array.from({ length: 900 }, (_, index) => `  bus${index}: {kind: event.Bus}\n`).join("");
    const { items, incomplete } = complete(...at(deploy(`resources:\n${many}runtime:\n  event_bus: bus89‸`)));
    expect([items.length, incomplete]).toEqual([11, true]);
  });
});

describe("hover", () => {
  const lines = (fixture: string, conceals = false) => hover(...at(fixture), () => conceals)?.lines.join("\n");
  const layers = (base: string, prod: string) =>
    `#--- drydock.yaml\ndeployments: {p: [deploy.yaml, prod.yaml]}\n#--- prod.yaml\nresources: {w: {settings: {root: ${prod}}}}\n` +
    deploy(`version: v1\nresources: {w: {kind: workspace.Workspace, impl: local, settings: {root: ${base}}}}`);

  test("says which layer wins, and the expanded value unless it is a secret", () => {
    expect(lines(layers("‸a", "'${base:b}'"))).toContain("The layer that wins is prod.yaml:1.\nIn the end: /b");
    expect(lines(layers("a", "‸b"))).toContain("This wins over deploy.yaml:2.");
    expect(lines(layers("‸a", "hidden"), true)).not.toContain("hidden");
  });

  test.each(["${env:HOME}", "${home}", "~/x"])("never shows the variable behind %s", (reference) => {
    const [{ tree }, cursor] = at(layers("‸a", `'${reference}'`));
    const workspace = new Workspace(tree, { environment: new Map([["HOME", "/private"]]), requireEnvironment: false });
    expect(hover(workspace, cursor, () => false)!.lines.join()).toMatch(/^(?!.*private).*prod\.yaml/);
  });

  test.each([
    [deploy("version: 0‸10"), "FlowCraft reads this as the number 8."],
    [recipe("options: [{default: n‸o}]"), "Demiurge reads this as the boolean false."],
    [
      recipe("options: [{default: 1‸e3}]"),
      "Demiurge reads this as text. Some other YAML readers take it for the number 1000.",
    ],
    [recipe("components: [{kind: schedule, config: {schedule: '30 ‸9 * * mon 15'}}]"), "At 09:30:15, only on Monday"],
    [deploy(`${RESOURCES}runtime: {event_bus: b‸us}`), "bus is an event.Bus/memory."],
    [deploy("runtime: {sessions: {max_‸sessions: 1}}"), "At least 1. Default: 1024."],
    ["#--- a.acl\nagent_release {\n health {\n po‸rt =", "a whole number from 1 to 65535"],
  ])("%#", (fixture, expected) => {
    expect(lines(fixture)).toContain(expected);
  });
});

test("goes to declarations in each layer, to files and to anchors, and finds references", () => {
  const base = `#--- drydock.yaml
deployments: {p: [deploy.yaml, prod.yaml]}
#--- prod.yaml
resources: {bus: {impl: x}}
#--- deploy.yaml
resources: {bus: &shared {kind: x}, copy: *shared}
runtime: {event_bus: bus}`;
  const found = (find: typeof definitions, word: string) =>
    find(...at(base.replace(word, word + CURSOR))).map(({ file, start }) => `${file}:${start}`);
  expect(found(definitions, "event_bus: b")).toEqual(["deploy.yaml:12", "prod.yaml:12"]);
  expect(found(references, "event_bus: b")).toEqual(["deploy.yaml:12", "deploy.yaml:72", "prod.yaml:12"]);
  expect(found(definitions, ", prod")).toEqual(["prod.yaml:0"]);
  expect(found(definitions, "*sha")).toEqual(["deploy.yaml:25"]);
  expect(definitions(...at(recipe("components: [{kind: input, pipeline: {before: gr‸eet}}]")))[0]?.file).toBe(
    "input/greet/slot.yaml",
  );
});

test("outlines a broken file and a manifest", () => {
  const [workspace] = at(
    "#--- g.yaml\nnodes:\n  - {id: a, type: tool}\nedges: [{from: a, to: b}]\nna\n#--- a.acl\nr {\n s 'x' {}\n}",
  );
  const rows = (file: string) =>
    outline(workspace, file).flatMap(({ children }) => children.map(({ name, detail }) => `${name} ${detail}`));
  expect(rows("g.yaml")).toEqual(["a tool", "a → b "]);
  expect(rows("a.acl")).toEqual(["s x "]);
});

test("answers at any place of any damaged text, with edits on the cursor's line", () => {
  const samples = [
    deploy(
      `${RESOURCES}  a:\n    settings: {x: "\${secret:safe.K}"}\nagents:\n  b:\n    engine: {kind: agent.Engine}\n    commit:\n      - type: x`,
    ),
    recipe("options: [{id: a}]\ncomponents:\n  - kind: input\n    source: tone\n    config: {a: '${options.a}'}"),
    '#--- a.acl\nagent_release {\n capability "a" { level = 1 }\n}',
  ];
  const junk = fc.string({ unit: fc.constantFrom(..."{}[]:,-\"'#$&* \n模".split("")), maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...samples), fc.nat(), fc.nat(6), junk, (sample, place, cut, typed) => {
      const body = sample.indexOf("\n", sample.lastIndexOf("#---")) + 1;
      const offset = body + (place % (sample.length - body));
      const [workspace, cursor] = at(sample.slice(0, offset) + typed + CURSOR + sample.slice(offset + cut));
      for (const ask of [definitions, references]) ask(workspace, cursor);
      hover(workspace, cursor, () => false);
      for (const { start, end } of complete(workspace, cursor).items)
        expect(start <= cursor.offset && cursor.offset <= end).toBe(true);
    }),
    { numRuns: 400 },
  );
});
