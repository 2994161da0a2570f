import fc from "fast-check";
import { expect, test } from "vitest";
import { FileTree } from "../files/tree.ts";
import { dedent } from "../testing/marked.ts";
import { analyseDeployment } from "./analyse.ts";
import { recheck } from "./recheck.ts";
import { verdictOf } from "./verdict.ts";

const OPTIONS = { environment: new Map(), unsetVariables: "need" };
const LAYERS = ["base.yaml", "over.yaml"];

const chain = Array.from(
  { length: 110 },
  (_, index) => `  s${index}: {kind: app.Stage${index % 20 === 0 ? "" : `, deps: {input: s${index - 1}}`}}\n`,
).join("");

/** Each way in which one resource bears on another is here. */
const RESOURCES = dedent(`
  version: v1
  resources:
    first: {kind: app.Stage}
    vault:
      kind: secret.Store
      impl: env
      settings: {default: true}
    keys:
      kind: inference.Provider
      impl: openai
      settings: &shared
        id: main
        profiles:
          - secrets: {api_key: literal}
    bus:
      kind: event.Bus
      impl: memory
      settings: {file: bus.yaml}
    twin:
      kind: event.Bus
      impl: memory
      settings: {file: bus.yaml}
    again:
      kind: inference.Provider
      impl: openai
      settings: *shared
    llm:
      kind: inference.Provider
      impl: openai
      settings:
        profiles:
          - secrets:
              api_key: \${secret:LLM}
          - secrets:
              api_key: \${env:SPARE}
    models:
      kind: inference.Assembly
      impl: unified
      deps:
        provider.a: llm
        provider.b: again
        provider.c: llmx
        provider.d: outside
    s0x:
      kind: app.Stage
      deps:
        input: s5/out
        input.b: s0xy
      settings:
        note: |+
          text

    disk:
      kind: workspace.Workspace
      impl: local
      settings:
        root: data
    step:
      kind: graph.NodeType
      impl: script
      settings:
        type: custom
        source: run()
`);

const REST = dedent(`
  agents:
    helper:
      card: {name: Helper}
      engine:
        kind: agent.Engine
        impl: graph
        deps:
          node_type: step
          inference: models
        settings:
          graph: {name: g, entry: a, nodes: [{id: a, type: custom}]}
  runtime:
    event_bus: bus
    checkpoint_store: diskx
    external_deps: [{name: outside, contract: inference.Provider}]
`);

const TEXTS = {
  "base.yaml": RESOURCES + chain.replace("s0: {kind: app.Stage}", "s0: {kind: app.Stage, deps: {input: first}}") + REST,
  "over.yaml":
    "resources:\n  disk:\n    settings: {root: other}\n  extra:\n    kind: app.Stage\n    deps:\n      input: s7\n  s9:\n    impl: x\n",
  "bus.yaml": "route_cache_size: many\n",
  "drydock.yaml": "kinds: [{kind: app.Stage, items: [out], deps: [{name: input, type: app.Stage, many: true}]}]",
};

const CYCLIC = {
  ...TEXTS,
  "base.yaml": TEXTS["base.yaml"]
    .replace("s5/out", "s5")
    .replace("first: {kind: app.Stage}", "first: {kind: app.Stage, deps: {input: s1}}")
    .replace("{input: s40}", "{input: s43, input.b: extra}"),
};

const PIECES = [
  "",
  "",
  "x",
  "x",
  "y",
  "1",
  " ",
  "\n",
  "#",
  "/out",
  "${env:NEW}",
  "*shared",
  "&shared ",
  "\n  llmx: {kind: event.Bus, impl: memory}",
  "\n  outside:",
  "\n  s0xy: {kind: app.Stage, deps: {input: s0x}}",
  "\n    deps: {input: s3}",
  "\n    Deps: {input: extra}",
  "\n  other: {kind: secret.Store, impl: env}",
];

const inOrder = (items) => items.map((item) => JSON.stringify(item)).sort();
const comparable = ({ diagnostics, needs, storage }) => [diagnostics, inOrder(needs), inOrder(storage)];

function checked(before, file, text) {
  const after = before.withText(file, text);
  const earlier = analyseDeployment(before, LAYERS, OPTIONS);
  const quick = recheck({ earlier, before, after, file, layers: LAYERS, options: OPTIONS });
  const whole = analyseDeployment(after, LAYERS, OPTIONS);
  if (quick) expect(comparable(quick), text).toEqual(comparable(verdictOf(whole)));
  return { quick, next: whole.model ? after : before };
}

test.each([
  ["without cycles", TEXTS],
  ["with cycles", CYCLIC],
  ["as Windows saves it", { ...TEXTS, "base.yaml": `\uFEFF# 模型 🚀\n${TEXTS["base.yaml"]}`.replaceAll("\n", "\r\n") }],
])("rechecking around an edit equals analysing everything, %s", (_, texts) => {
  const edit = fc.record({
    file: fc.constantFrom("base.yaml", "base.yaml", "base.yaml", "over.yaml"),
    place: fc.noBias(fc.nat()),
    atLineEnd: fc.boolean(),
    removed: fc.constantFrom(0, 0, 0, 1, 1, 4, 60),
    piece: fc.constantFrom(...PIECES),
  });
  let shortcuts = 0;
  fc.assert(
    fc.property(fc.array(edit, { minLength: 10, maxLength: 10 }), (edits) => {
      let tree = FileTree.ofTexts(texts);
      for (const { file, place, atLineEnd, removed, piece } of edits) {
        const text = tree.text(file);
        // Counted from the agents round to the start, so that most of the chain is passed over.
        const anywhere =
          (text.length * 99 - REST.length + (place % (REST.length + RESOURCES.length + 300))) % text.length;
        const end = atLineEnd ? Math.max(text.indexOf("\n", anywhere), 0) : anywhere;
        const { quick, next } = checked(
          tree,
          file,
          text.slice(0, Math.max(end - removed, 0)) + piece + text.slice(end),
        );
        shortcuts += Number(quick !== undefined);
        tree = next;
      }
    }),
    { numRuns: 50 },
  );
  expect(shortcuts).toBeGreaterThan(100);
});

test.each([
  ["a resource that others need is renamed", "  llm:", "  llmx:", true],
  ["a kind changes under its dependents", "kind: graph.NodeType", "kind: event.Bus", true],
  ["a node type is renamed under its agent", "type: custom\n", "type: other\n", true],
  ["one of two readers of a faulty file stops", "{file: bus.yaml}\n  again", "{route_cache_size: 1}\n  again", true],
  ["the runtime's resource appears", "  disk:", "  diskx:", true],
  ["an agent's dep is misspelt", "inference: models", "inference: model", true],
  ["a resource is added at the end", "agents:", "  last: {kind: app.Stage, deps: {input: s1}}\nagents:", true],
  ["a dep closes a cycle", "s3: {kind: app.Stage, deps: {input: s2", "s3: {kind: app.Stage, deps: {input: s8", false],
  ["the default store is given up", "default: true", "default: false", false],
  ["an anchored value changes", "api_key: literal", "api_key: '${env:K}'", false],
  ["an external is renamed", "name: outside", "name: inside", false],
])("the verdict holds when %s", (_, from, to, isQuick) => {
  const { quick } = checked(
    FileTree.ofTexts(TEXTS),
    "base.yaml",
    TEXTS["base.yaml"].replace(from, () => to),
  );
  expect(quick !== undefined).toBe(isQuick);
});
