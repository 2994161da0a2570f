import type { Span } from "../../text/span.ts";
import { contentSpan, fieldOf, itemsOf } from "../../yaml/node.ts";
import { type Component, partsOf } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import { shownText } from "../settings/expanded.ts";
import type { Focus } from "../views/focus.ts";
import { edgeIdOf } from "../views/resource-graph.ts";
import { type Port, portsOf } from "./ports.ts";
import { type EntryRef, idOfEntry } from "./resources.ts";
import { indexOfEdge, indexOfStep, writtenGraph } from "./steps.ts";

/** What can be done with the selected node or edge. `node` is the one on which its ports stand. */
export type Selection = { readonly node: string } & (
  | {
      readonly is: "entry";
      readonly entry: EntryRef;
      readonly at: Span;
      readonly ports: readonly Port[];
      readonly hasGraph: boolean;
    }
  | { readonly is: "dep"; readonly entry: EntryRef; readonly port: Port }
  /** A dep names it, and nothing defines it. */
  | { readonly is: "missing"; readonly name: string }
  | { readonly is: "step"; readonly index: number; readonly at: Span; readonly isEntry: boolean }
  | { readonly is: "edge"; readonly index: number; readonly id: string }
);

export function selectionOf(model: DeploymentModel, { agent, id }: Focus): Selection | undefined {
  if (id === undefined) return undefined;
  return agent === undefined ? amongResources(model, id) : inGraph(model, agent, id);
}

export function componentsOfEntry(
  { resources, agents }: DeploymentModel,
  { section, name }: EntryRef,
): readonly Component[] {
  if (section === "resources") return resources.has(name) ? [resources.get(name)!] : [];
  return agents.has(name) ? partsOf(agents.get(name)!) : [];
}

function amongResources(model: DeploymentModel, id: string): Selection | undefined {
  const node = id.startsWith("[") ? (JSON.parse(id) as [string])[0] : id;
  const name = node.slice(node.indexOf(":") + 1);
  const entry: EntryRef = { section: node === idOfEntry({ section: "agents", name }) ? "agents" : "resources", name };
  const components = componentsOfEntry(model, entry);
  if (id !== node) {
    const port = components
      .flatMap((each) =>
        portsOf(model, each).filter(({ key, target }) => target !== undefined && edgeIdOf(each, key) === id),
      )
      .at(0);
    return port && { is: "dep", node, entry, port };
  }
  const at = model[entry.section].get(name)?.at;
  if (at) {
    const ports = components.flatMap((each) => portsOf(model, each));
    return { is: "entry", node, entry, at, ports, hasGraph: entry.section === "agents" && model.graphs.has(name) };
  }
  const isExternal = [...model.externals.values()].some(({ shownName }) => shownName === name);
  return entry.section === "resources" && !isExternal ? { is: "missing", node, name } : undefined;
}

function inGraph(model: DeploymentModel, agent: string, id: string): Selection | undefined {
  if (!writtenGraph(model, agent)) return undefined;
  const { root } = model.graphs.get(agent)!;
  const [step, edge] = [indexOfStep(model, agent, id), indexOfEdge(model, agent, id)];
  if (step >= 0) {
    const at = contentSpan(fieldOf(itemsOf(fieldOf(root, "nodes"))[step], "id")!);
    return { is: "step", node: id, index: step, at, isEntry: shownText(fieldOf(root, "entry")) === id };
  }
  if (edge < 0) return undefined;
  return { is: "edge", node: shownText(fieldOf(itemsOf(fieldOf(root, "edges"))[edge], "from")), index: edge, id };
}
