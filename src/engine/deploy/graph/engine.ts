import type { FileTree } from "../../files/tree.ts";
import { error, info } from "../../text/diagnostic.ts";
import { suggesting } from "../../text/suggest.ts";
import { contentSpan, fieldOf, itemsOf, nodeAt, pairOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { DEFAULT_SCRIPT_RUNTIME } from "../catalog/agents.ts";
import { labelOf } from "../document/document.ts";
import { emptyMapAt } from "../nodes.ts";
import type { FactoryInput } from "../protocol/registry.ts";
import { checkExpanded } from "../settings/check.ts";
import { expansionOf, isOpaque, knownText, shownText } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";
import { type AgentGraph, loadGraph } from "./load.ts";
import { GRAPH_SCHEMA, NODE_CONFIGS } from "./schema.ts";
import { checkFileReferences, checkShape } from "./shape.ts";

/** The value of a `graph.NodeType/script`. */
export class NodeType {
  /** Absent if it is not known. */
  readonly name: string | undefined;

  constructor(name: string | undefined) {
    this.name = name;
  }
}

/** The value of an `agent.Engine/graph`: its graph, loaded and checked against the engine's deps. */
export class GraphEngine {
  readonly graph: AgentGraph | undefined;

  constructor(input: FactoryInput, tree: FileTree) {
    const mounted = mountedTypes(input);
    this.graph = loadGraph(input);
    if (!this.graph) return;
    const { root, file } = this.graph;
    checkExpanded(
      root,
      GRAPH_SCHEMA,
      "graph",
      file === undefined ? pairOf(input.node, "graph")!.key : { file },
      input.report,
    );
    checkShape(root, input.report);
    if (file !== undefined) checkFileReferences(root, tree, input.report);
    const nodes = itemsOf(fieldOf(root, "nodes"));
    nodes.forEach((node, index) => checkNode(node, `graph.nodes[${index}]`, mounted, input));
    checkNeededDeps(nodes, input);
  }
}

/** The types that `node_type` deps add; nothing if one of them could add any type. */
function mountedTypes({ deps, report }: FactoryInput): string[] | undefined {
  const mounts = deps.filter(({ spec }) => spec?.name === "node_type");
  const seen = new Set<NodeType>();
  let complete = true;
  for (const { dep, value } of mounts) {
    if (!(value instanceof NodeType)) complete &&= typeof value === "object" && value !== null && "builtIn" in value;
    else if (seen.has(value))
      report(
        error("deploy.duplicate", `The node type "${dep.target}" is mounted twice. Remove one dep.`, dep.targetAt),
      );
    else seen.add(value);
  }
  const names = [...seen].flatMap(({ name }) => name ?? []);
  return complete && names.length === seen.size ? names : undefined;
}

function checkNode(node: YamlNode, name: string, mounted: readonly string[] | undefined, input: FactoryInput): void {
  const { component, sources, report } = input;
  const written = fieldOf(node, "type");
  const type = knownText(written);
  if (!type) return;
  const schema = NODE_CONFIGS.get(type);
  if (!schema) {
    if (!mounted || mounted.includes(type)) return;
    const message = `Unknown node type "${shownText(written)}". Use inference, tool or script, or mount it with a node_type dep.`;
    const fault = error("deploy.unknown-node-type", message, contentSpan(written!));
    return report(expansionOf(written) ? fault : suggesting(fault, type, NODE_CONFIGS.keys()));
  }
  const config = fieldOf(node, "config") ?? emptyMapAt(node);
  if (config.kind !== "map") return;
  checkExpanded(config, schema, `${name}.config`, pairOf(node, "config")?.key ?? node, report);
  for (const { name: field, value } of config.pairs) {
    const reference = sourceReference(value);
    if (reference && Object.hasOwn(schema.fields, field) && schema.fields[field]!.role === "source")
      sources.read(reference, component);
  }
  if (type === "script") checkScriptRuntime(fieldOf(config, "runtime"), input);
  if (type === "inference") noteBlankModel(node, input);
}

/** A new node starts so, and would otherwise pass in silence. */
function noteBlankModel(node: YamlNode, { report }: FactoryInput): void {
  for (const field of ["provider", "name"]) {
    const value = nodeAt(node, ["config", "model", "id", field]);
    if (!value || expansionOf(value) || valueOf(value) !== "") continue;
    const message = `The node "${shownText(fieldOf(node, "id"))}" has a blank model ${field}. Fill in model.id.${field} before you run the agent.`;
    report(info("blank-model", message, value));
  }
}

function checkScriptRuntime(runtime: YamlNode | undefined, { node, report }: FactoryInput): void {
  const bound = fieldOf(node, "script_runtime_name");
  const named = knownText(runtime);
  if (!named || isOpaque(bound) || named === (knownText(bound) || DEFAULT_SCRIPT_RUNTIME)) return;
  const expected = shownText(bound) || DEFAULT_SCRIPT_RUNTIME;
  const message = `This node's runtime is "${shownText(runtime)}", but the engine's script_runtime_name is "${expected}". Make them the same.`;
  report(error("deploy.script-runtime", message, runtime));
}

/** Each entry is a choice of deps, one of which the engine must have. */
function depsNeededBy(node: YamlNode): string[][] {
  const type = knownText(fieldOf(node, "type"));
  if (type === "tool") return [["tools"]];
  if (type === "script") return [["script_runtime"]];
  if (type !== "inference") return [];
  const config = fieldOf(node, "config");
  const tools = fieldOf(config, "tools");
  const usesTools =
    valueOf(fieldOf(config, "all_tools")) === true || (tools && (tools.kind !== "list" || tools.items.length > 0));
  return [fieldOf(config, "model") ? ["inference", "router"] : ["router"], ...(usesTools ? [["tools"]] : [])];
}

function checkNeededDeps(nodes: readonly YamlNode[], { component, report }: FactoryInput): void {
  const bound = new Set(component.deps.map(({ key }) => key));
  const reported = new Set<string>();
  for (const node of nodes) {
    for (const choice of depsNeededBy(node)) {
      const wanted = choice.map((key) => `"${key}"`).join(" or ");
      if (choice.some((key) => bound.has(key)) || reported.has(wanted)) continue;
      reported.add(wanted);
      const message = `${labelOf(component)} lacks the dep ${wanted}, which its node "${shownText(fieldOf(node, "id"))}" needs. Add it under deps.`;
      report(error("deploy.missing-dep", message, component.at));
    }
  }
}
