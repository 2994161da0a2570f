import { childPath, parentOf } from "../../files/path.ts";
import { lineBreakOf } from "../../text/lines.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { type Data, toData } from "../../yaml/data.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { editYaml } from "../../yaml/edit.ts";
import { type MapNode, nodeAt, stringOf } from "../../yaml/node.ts";
import { parseYaml } from "../../yaml/read.ts";
import { type Component, labelOf } from "../document/document.ts";
import { parseRef } from "../document/ref.ts";
import { END } from "../graph/schema.ts";
import type { DeploymentModel } from "../model.ts";
import { nodeIdOf } from "../views/resource-graph.ts";
import type { Draft } from "./draft.ts";
import { checkNewName, freeName } from "./names.ts";
import { firstSettings, hookSlotOf, isResourceName, type KindRef } from "./palette.ts";
import { componentAt, type PortRef, typeOfPort } from "./ports.ts";
import { referrersOfEntry } from "./referrers.ts";
import { refuse } from "./refusal.ts";
import { firstStep } from "./steps.ts";
import { cycleThrough, targetsOf } from "./targets.ts";

/** A resource or an agent. */
export interface EntryRef {
  readonly section: "resources" | "agents";
  readonly name: string;
}

/** Each reference is an edit of its own, so beyond this a deletion leaves them for Problems to list. */
export const MAX_REMOVED_REFERENCES = 50;

const GONE = "This is no longer in the deployment.";

export function idOfEntry({ section, name }: EntryRef): string {
  return nodeIdOf({ slot: section === "resources" ? "resource" : "engine", name });
}

export function addResource(draft: Draft, { kind, impl }: KindRef, name: string, port?: PortRef): void {
  const { model } = draft;
  checkNewName(name, isResourceName(model, name));
  const value = { kind, impl: impl || undefined, settings: firstSettings(model, { kind, impl }, name) };
  const holder = port && holderOf(model, port);
  // Beside what needs it, so that every stack that has the one has the other.
  draft.change({ op: "set", path: ["resources", name], value }, { into: holder?.at.file });
  if (port) bind(draft, holder!, port, name);
}

/** An agent with the graph engine gets a graph file of one node, which runs as soon as a model is bound. */
export function addAgent(draft: Draft, { kind, impl }: KindRef, name: string): void {
  const { model } = draft;
  checkNewName(name, model.agents.has(name));
  const settings = impl === "graph" ? { graph: { file: addGraphFile(draft, name) } } : undefined;
  const card = { name: name.replace(/^./u, (first) => first.toUpperCase()) };
  draft.change({
    op: "set",
    path: ["agents", name],
    value: { card, engine: { kind, impl: impl || undefined, settings } },
  });
}

function addGraphFile(draft: Draft, agent: string, graph: Data = firstGraph(draft.model, agent)): string {
  const first = draft.model.layers[0]!.file;
  const inTree = (path: string): string => childPath(parentOf(first), path);
  const folder = (draft.tree.entry(inTree("graphs"))?.kind ?? "folder") === "folder" ? "graphs/" : "";
  const stem = freeName(
    agent.replace(/[^\p{L}\p{N}_-]+/gu, "-"),
    (each) => !!draft.tree.entry(inTree(`${folder}${each}.yaml`)),
  );
  const path = `${folder}${stem}.yaml`;
  const { text } = editYaml(parseYaml(path, "", GO_YAML), [{ op: "set", path: [], value: graph }]);
  draft.createFile(inTree(path), text.replaceAll("\n", lineBreakOf(draft.tree.text(first)!)));
  return path;
}

function firstGraph(model: DeploymentModel, name: string): Data {
  return {
    name,
    entry: "answer",
    nodes: [firstStep(model, name, "inference", "answer")],
    edges: [{ from: "answer", to: END }],
  };
}

export function addHook(draft: Draft, { kind, impl }: KindRef, agent: string): void {
  const slot = hookSlotOf(kind) ?? refuse(`${kind} is no kind of hook.`);
  if (!draft.model.agents.has(agent)) refuse(GONE);
  draft.change({ op: "insert", path: ["agents", agent, slot], value: { type: impl } });
}

function holderOf(model: DeploymentModel, { of }: PortRef): Component {
  return componentAt(model, of) ?? refuse(GONE);
}

/** `target` is a ref. The name of a resource that fits only by one item stands for that item. */
export function connect(draft: Draft, port: PortRef, target: string): void {
  const { model } = draft;
  const holder = holderOf(model, port);
  const name = parseRef(target)?.name ?? refuse(`No dep can name "${target}". Rename it first.`);
  const cycle = cycleThrough(model, holder, name);
  if (cycle) refuse(`That would make a cycle: ${cycle}.`);
  const type = typeOfPort(model, holder, port.key);
  const fitting = targetsOf(model, type, holder).filter((each) => each.name === name);
  const { ref } =
    fitting.find((each) => each.ref === target) ??
    (fitting.length === 1 && target === name ? fitting[0] : undefined) ??
    refuse(
      `"${target}" does not fit the dep "${port.key}" of ${labelOf(holder)}${type ? `, which wants the type ${type}` : ""}.`,
    );
  bind(draft, holder, port, ref, (model.resources.get(name) ?? model.externals.get(name))?.at.file);
}

function bind(draft: Draft, { deps }: Component, { of, key, another }: PortRef, ref: string, needs?: string): void {
  const bound = new Set(deps.map((dep) => dep.key));
  const free = another ? freeName(`${key}.${ref.replace("/", ".")}`, (each) => bound.has(each)) : key;
  draft.change({ op: "set", path: [...of, "deps", free], value: ref }, { needs });
}

export function disconnect(draft: Draft, { of, key }: PortRef): void {
  draft.unset([...of, "deps", key]);
}

/** Copies the merged entry. A copy of an agent gets its own graph file, so that changing it leaves the first alone. */
export function duplicate(draft: Draft, { section, name }: EntryRef): EntryRef {
  const { model } = draft;
  const node = nodeAt(model.root, [section, name]) ?? refuse(GONE);
  const copy = freeName(name, (each) => (section === "agents" ? model.agents.has(each) : isResourceName(model, each)));
  const value = toData(node) as Map<string, Data>;
  const settings = section === "resources" && value instanceof Map ? value.get("settings") : undefined;
  // These must differ from one provider or store to the next.
  if (settings instanceof Map && /^(inference\.Provider|secret\.Store)$/.test(stringOf(nodeAt(node, ["kind"])) ?? "")) {
    if (settings.has("id")) settings.set("id", copy);
    if (settings.has("default")) settings.set("default", false);
  }
  const graph = section === "agents" ? model.graphs.get(name) : undefined;
  if (graph?.file !== undefined) {
    const engine = value.get("engine") as Map<string, Map<string, Data>>;
    engine.get("settings")!.set("graph", { file: addGraphFile(draft, copy, toData(graph.root)) });
  }
  const lastWriter = model.layers.findLast(({ root }) => nodeAt(root, [section, name]))!.file;
  draft.change({ op: "set", path: [section, copy], value }, { into: lastWriter });
  return { section, name: copy };
}

export function deleteEntry(draft: Draft, { section, name }: EntryRef, withReferences: boolean): void {
  const referrers = withReferences ? referrersOfEntry(draft.model, section, name) : [];
  if (referrers.length > MAX_REMOVED_REFERENCES) refuse("Too much refers to this to remove it all in one step.");
  for (const { path } of referrers) if (path) draft.removeEverywhere(path);
  draft.removeEverywhere([section, name]);
}

/** The file that holds a resource's settings, if it has one that can be read. */
export function settingsFileOf({ sources, builtResources }: DeploymentModel, name: string): string | undefined {
  if (!builtResources.has(name)) return undefined;
  return sources.find(({ by, content }) => content === "settings" && by.name === name)?.path;
}

/** A form's change. Its path leads on into a settings file. */
export function changeValue(draft: Draft, change: YamlChange): void {
  const [section, name, field, ...below] = change.path;
  const isSetting = section === "resources" && field === "settings" && below.length > 0;
  const file = isSetting ? settingsFileOf(draft.model, String(name)) : undefined;
  if (file === undefined) return draft.change(change);
  const { pairs } = nodeAt(draft.model.root, change.path.slice(0, 3)) as MapNode;
  draft.changeFile(file, pairs[0]!.value, { ...change, path: below });
}
