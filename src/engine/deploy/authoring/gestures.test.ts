import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges, invertChanges } from "../../files/plan.ts";
import { FileTree } from "../../files/tree.ts";
import { readMarked } from "../../testing/marked.ts";
import { analyseDeployment } from "../analyse.ts";
import { agentGraph } from "../views/agent-graph.ts";
import { mergedDocument } from "../views/result.ts";
import { planGesture } from "./gestures.ts";
import { portsOf } from "./ports.ts";

const FIXTURE = `
  #--- main.yaml
  # Keep me. 模型
  version: v1
  resources:
    bus: {kind: event.Bus, impl: memory} # keep: flow
    openai:
      kind: inference.Provider
      impl: "openai"
      settings: {file: openai.yaml}
    infer:
      kind: inference.Assembly
      impl: unified
      deps:
        provider: openai
    js:
      kind: agent.ScriptRuntime
      impl: js
      settings:
        pool_size: 2
  agents:
    helper:
      card: {name: Helper}
      tools: [search]
      policy: {max_revise: 2}
      engine:
        kind: agent.Engine
        impl: graph
        deps: {inference: infer, script_runtime: js}
        settings:
          graph: {file: graph.yaml}
  runtime:
    event_bus: bus
  #--- layer.yaml
  resources:
    js:
      settings:
        max_exec_time: 5s
    azure: {kind: inference.Provider, impl: azure, settings: {id: azure}}
  #--- openai.yaml
  id: openai # keep: id
  #--- graph.yaml
  name: helper
  entry: ask
  nodes:
    - {id: ask, type: inference, config: {model: {id: {provider: openai, name: m}}}}
    - {id: tidy, type: script, config: {runtime: js, source: x}}
  edges:
    - {from: ask, to: tidy}
    - {from: tidy, to: __end__}
`;

function analyse(tree) {
  const layers = ["main.yaml", "layer.yaml"].filter((path) => tree.file(path));
  return analyseDeployment(tree, layers, { environment: new Map(), unsetVariables: "need" });
}

/** The refusal, or each changed file's lines that went and came. */
function outcome(gesture, destination = {}, tree = readMarked(FIXTURE).tree) {
  const { changes, diagnostics } = planGesture(tree, analyse(tree).model, gesture, destination);
  if (changes.length === 0) return diagnostics[0].message;
  const after = applyChanges(tree, changes);
  const only = (sign, a = "", b = "") => {
    const others = b.split("\n");
    const isMatched = (line) => others.includes(line) && others.splice(others.indexOf(line), 1);
    return a.split("\n").flatMap((line) => (isMatched(line) ? [] : sign + line));
  };
  return Object.fromEntries(
    changes
      .filter(({ after: entry }) => entry.kind === "file")
      .map(({ path }) => [
        path,
        [...only("-", tree.text(path), after.text(path)), ...only("+", after.text(path), tree.text(path))],
      ]),
  );
}

const set = (path, value) => ({ op: "edit", changes: [{ op: "set", path: path.split("."), value }] });
const remove = (path) => ({ op: "edit", changes: [{ op: "remove", path: path.split(".") }] });
const PROVIDER = { of: ["resources", "infer"], key: "provider" };
const IN_LAYER = { layer: "layer.yaml" };

test("a value is changed where it is written, in a settings file too", () => {
  expect(outcome(set("resources.js.settings.max_exec_time", "9s"))).toEqual({
    "layer.yaml": ["-      max_exec_time: 5s", "+      max_exec_time: 9s"],
  });
  expect(outcome(set("resources.openai.settings.id", "no"))).toEqual({
    "openai.yaml": ["-id: openai # keep: id", '+id: "no" # keep: id'],
  });
});

test("a chosen layer gets only the override, and the whole of a list", () => {
  expect(outcome(set("resources.js.settings.pool_size", 8), IN_LAYER)).toEqual({
    "layer.yaml": ["+      pool_size: 8"],
  });
  expect(
    outcome({ op: "edit", changes: [{ op: "set", path: ["agents", "helper", "tools", 1], value: "fetch" }] }, IN_LAYER),
  ).toEqual({
    "layer.yaml": ["+agents:", "+  helper:", "+    tools:", "+      - search", "+      - fetch"],
  });
});

test.each([
  [set("agents.helper.policy.max_revise", 0), IN_LAYER, "FlowCraft ignores an empty, zero or false max_revise"],
  [set("resources.js.settings.max_exec_time", "1s"), { layer: "main.yaml" }, "layer.yaml comes after main.yaml"],
  [set("resources.openai.settings.id", "x"), IN_LAYER, "cannot override part of a file"],
  [{ op: "disconnect", port: PROVIDER }, IN_LAYER, "cannot take away what main.yaml wrote"],
  [{ op: "connect", port: PROVIDER, target: "bus" }, {}, "wants the type inference.Provider"],
  [{ op: "add-resource", kind: { kind: "event.Bus", impl: "memory" }, name: "bus" }, {}, "is taken"],
  [{ op: "delete-step", agent: "helper", id: "ask" }, {}, "Make another the entry"],
])("a gesture that would not do what it says is refused: %#", (gesture, destination, reason) => {
  expect(outcome(gesture, destination)).toContain(reason);
});

test("a cycle is refused with its path", () => {
  const tree = FileTree.ofTexts({
    "main.yaml":
      "version: v1\nresources:\n  a: {kind: x}\n  b: {kind: x, deps: {n: a}}\n  c: {kind: x, deps: {n: b}}\n",
  });
  const gesture = { op: "connect", port: { of: ["resources", "a"], key: "n" }, target: "c" };
  expect(outcome(gesture, {}, tree)).toBe("That would make a cycle: a → c → b → a.");
});

test("a dep on what only a later layer defines is written in that layer", () => {
  expect(outcome({ op: "connect", port: { ...PROVIDER, another: true }, target: "azure" })).toEqual({
    "layer.yaml": ["+  infer:", "+    deps:", "+      provider.azure: azure"],
  });
});

test("taking out the last setting leaves no empty settings, and no empty override", () => {
  expect(outcome(remove("resources.js.settings.pool_size"))).toEqual({
    "main.yaml": ["-    settings:", "-      pool_size: 2"],
  });
  expect(outcome(remove("resources.js.settings.max_exec_time"))).toEqual({
    "layer.yaml": ["-  js:", "-    settings:", "-      max_exec_time: 5s"],
  });
});

test("a field in another letter case is changed, and not written twice", () => {
  const tree = FileTree.ofTexts({ "main.yaml": "version: v1\nResources:\n  a:\n    kind: x\n    IMPL: old\n" });
  expect(outcome(set("resources.a.impl", "new"), {}, tree)).toEqual({
    "main.yaml": ["-    IMPL: old", "+    IMPL: new"],
  });
});

test("deleting a node takes its edges along", () => {
  expect(
    outcome({ op: "delete-step", agent: "helper", id: "tidy" })["graph.yaml"].filter((line) => line[0] === "-"),
  ).toEqual([
    "-  - {id: tidy, type: script, config: {runtime: js, source: x}}",
    "-edges:",
    "-  - {from: ask, to: tidy}",
    "-  - {from: tidy, to: __end__}",
  ]);
});

const NAMES = ["a", "no", "010", "1e3", "模型", "__proto__", "a: b", "#x"];
const KINDS = ["event.Bus/memory", "inference.Provider/qwen", "inference.Assembly/unified", "secret.Store/env"];

/** A gesture that suits the model, and what must hold afterwards. `pick` chooses from a list. */
function randomGesture(model, pick) {
  const [name, resource] = [pick(NAMES), pick([...model.resources.keys()])];
  const entry = { section: "resources", name: resource };
  const port = pick(
    [...model.resources.values(), model.agents.get("helper").engine].flatMap((each) => portsOf(model, each)),
  );
  const depsOf = (after) => port.of.reduce((node, step) => node[step], mergedDocument(after)).deps ?? {};
  const graphOf = (after) => agentGraph(after, [], "helper");
  const [step, edge] = [pick(graphOf(model).nodes).id, pick(graphOf(model).edges)?.id ?? ""];
  const [kind, impl] = pick(KINDS).split("/");
  const agent = "helper";
  return pick([
    [{ op: "add-resource", kind: { kind, impl }, name }, (after) => after.resources.get(name).kind === kind],
    [{ op: "add-agent", kind: { kind: "agent.Engine", impl: "graph" }, name }, (after) => after.graphs.has(name)],
    [
      { op: "add-hook", kind: { kind: "hook.commit", impl: "memory.turn" }, agent },
      (after) => after.agents.get(agent).hooks.length === model.agents.get(agent).hooks.length + 1,
    ],
    [
      { op: "connect", port, target: resource },
      (after) => Object.values(depsOf(after)).includes(resource) && after.cycles.length === 0,
    ],
    [{ op: "disconnect", port }, (after) => !Object.hasOwn(depsOf(after), port.key)],
    [{ op: "duplicate", entry }, (after) => after.resources.size === model.resources.size + 1],
    [
      { op: "delete", entry, withReferences: true },
      (after) =>
        [...after.resources.values()].every(
          (each) => each.name !== resource && each.deps.every(({ target }) => target !== resource),
        ),
    ],
    [
      set("agents.helper.card.description", name),
      (after) => mergedDocument(after).agents.helper.card.description === name,
    ],
    [
      { op: "add-step", agent, type: "tool", id: name, after: step },
      (after) => graphOf(after).edges.some(({ from, to }) => from === step && to === name),
    ],
    [{ op: "relink", agent, edge, to: step }, (after) => graphOf(after).edges.some(({ to }) => to === step)],
    [{ op: "unlink", agent, edge }, (after) => graphOf(after).edges.length === graphOf(model).edges.length - 1],
    [{ op: "set-entry", agent, id: step }, (after) => graphOf(after).entry === step],
    [{ op: "delete-step", agent, id: step }, (after) => graphOf(after).nodes.every(({ id }) => id !== step)],
  ]);
}

test("random gestures do what they say, keep comments and line ends, and undo to the same bytes", () => {
  let carriedOut = 0;
  fc.assert(
    fc.property(fc.infiniteStream(fc.nat()), fc.constantFrom("\n", "\r\n"), (numbers, lineEnd) => {
      const pick = (items) => items[numbers.next().value % items.length];
      const { tree: fixture, paths } = readMarked(FIXTURE);
      let tree = FileTree.ofTexts(
        Object.fromEntries(paths.map((path) => [path, fixture.text(path).replaceAll("\n", lineEnd)])),
      );
      for (let turn = 0; turn < 8 && analyse(tree).model.resources.size > 0; turn++) {
        const { model } = analyse(tree);
        const [gesture, holds] = randomGesture(model, pick);
        const { changes } = planGesture(tree, model, gesture, pick([{}, {}, IN_LAYER]));
        if (changes.length === 0) continue;
        const after = applyChanges(tree, changes);
        expect(holds(analyse(after).model), JSON.stringify(gesture)).toBe(true);
        expect(after.text("main.yaml").startsWith(`# Keep me. 模型${lineEnd}`)).toBe(true);
        const undone = applyChanges(after, invertChanges(changes));
        for (const { path } of changes) {
          expect(undone.text(path)).toBe(tree.text(path));
          expect((after.text(path) ?? "").replaceAll(lineEnd, "")).not.toMatch(/[\r\n]/);
        }
        tree = after;
        carriedOut++;
      }
    }),
    { numRuns: 25 },
  );
  expect(carriedOut).toBeGreaterThan(60);
});
