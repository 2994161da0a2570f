import { oncePer } from "../../../engine/collections/memo.ts";
import { CONFIG_NAME, nearestConfig } from "../../../engine/config/config.ts";
import type { DeploymentAnalysis } from "../../../engine/deploy/model.ts";
import { agentGraph } from "../../../engine/deploy/views/agent-graph.ts";
import { type Focus, focusAt } from "../../../engine/deploy/views/focus.ts";
import { lifecycleOf, type LifecycleStep } from "../../../engine/deploy/views/lifecycle.ts";
import { nodeIdOf, resourceGraph } from "../../../engine/deploy/views/resource-graph.ts";
import { linesOf } from "../../../engine/files/entry.ts";
import { isYamlOrJson, nameOf, parentOf } from "../../../engine/files/path.ts";
import { type Drawing, type DrawingRequest, drawGraph } from "../../../engine/graph/drawing.ts";
import type { Position } from "../../../engine/text/lines.ts";
import type { Span } from "../../../engine/text/span.ts";
import { matchesSearch } from "../../../engine/text/words.ts";
import { PASSED_OVER } from "../../../engine/workspace/recognise.ts";
import type { Survey } from "../../../engine/workspace/survey.ts";
import { fieldOf, stringOf } from "../../../engine/yaml/node.ts";
import type { Handlers } from "../api.ts";

/** Names a deployment. */
export interface Stack {
  readonly layers: readonly string[];
}

export interface DeploymentPicture {
  readonly drawing: Drawing;
  /** The start of the build order, and how long it is. */
  readonly order: readonly { readonly id: string; readonly name: string; readonly at: Span }[];
  readonly ordered: number;
}

/** Which part of a long list to send. */
export interface Listing {
  readonly search: string;
  readonly limit: number;
}

export interface OrderReport {
  readonly phases: readonly {
    readonly phase: LifecycleStep["phase"];
    readonly total: number;
    readonly steps: readonly (LifecycleStep & { readonly place: number })[];
  }[];
  /** How many resources are on a cycle, or behind one. */
  readonly blocked: number;
}

const PHASES = ["build", "wire", "bind", "binder", "close"] as const;
const MAX_SHOWN_ORDER = 60;
const MAX_CANDIDATES = 50;

const graphOf = oncePer(({ model, diagnostics }: DeploymentAnalysis) => model && resourceGraph(model, diagnostics));

export const deployQueries = {
  /** Of the resources, or of one agent. Nothing while its text cannot be read. */
  deploymentPicture(
    survey: Survey,
    { agent, request, ...stack }: Stack & { agent?: string; request: DrawingRequest },
  ): { picture?: DeploymentPicture } {
    const analysis = survey.deployment(stack);
    const { model, diagnostics } = analysis;
    const graph = model && (agent === undefined ? graphOf(analysis) : agentGraph(model, diagnostics, agent));
    if (!graph) return {};
    const built = agent === undefined ? model.order : [];
    const order = built.slice(0, MAX_SHOWN_ORDER).map((each) => ({ id: nodeIdOf(each), name: each.name, at: each.at }));
    return { picture: { drawing: drawGraph(graph, request), order, ordered: built.length } };
  },

  /** The builder's steps by phase. Of a long phase only the start, and the selected node's steps. */
  deploymentOrder(
    survey: Survey,
    { search, limit, selected, ...stack }: Stack & Listing & { selected?: string },
  ): { order?: OrderReport } {
    const { model } = survey.deployment(stack);
    if (!model) return {};
    const steps = lifecycleOf(model);
    const phases = PHASES.map((phase) => {
      const found = steps
        .filter((step) => step.phase === phase)
        .map((step, index) => ({ ...step, place: index + 1 }))
        .filter(({ label, detail }) => matchesSearch(`${label} ${detail}`, search));
      return {
        phase,
        total: found.length,
        steps: found.filter(({ node }, index) => index < limit || node === selected),
      };
    });
    return { order: { phases, blocked: model.resources.size - model.order.length } };
  },

  /** The YAML and JSON files that could join a stack: loose layers first. */
  layerCandidates({ tree, found }: Survey, { layers, search }: Stack & { search: string }): string[] {
    const rank = (path: string): number => Number(!found.looseLayers.includes(path));
    return tree
      .walk("", (name) => PASSED_OVER.has(name))
      .filter(([path, { kind }]) => kind === "file" && isYamlOrJson(path) && nameOf(path) !== CONFIG_NAME)
      .map(([path]) => path)
      .filter((path) => !layers.includes(path) && matchesSearch(path, search))
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, MAX_CANDIDATES);
  },

  /** As written in the drydock.yaml that counts for the stack. */
  embedFolder({ tree }: Survey, { layers }: Stack): string | undefined {
    return stringOf(fieldOf(nearestConfig(tree, parentOf(layers[0]!))?.document.root, "embed"));
  },

  deploymentFocus(
    survey: Survey,
    { path, position, opened, ...stack }: Stack & { path: string; position?: Position; opened?: string },
  ): Focus | undefined {
    const { model, files } = survey.deployment(stack);
    const file = survey.tree.file(path);
    if (!model || !file || !files.includes(path)) return undefined;
    return focusAt(model, path, position && linesOf(file).offsetAt(position), opened);
  },

  /** The node at which to come into an agent's graph, if it has one. */
  agentEntry(survey: Survey, { agent, ...stack }: Stack & { agent: string }): { id: string } | undefined {
    const { model } = survey.deployment(stack);
    const graph = model && agentGraph(model, [], agent);
    return graph && { id: (graph.nodes.find(({ id }) => id === graph.entry) ?? graph.nodes[0]!).id };
  },
} satisfies Handlers;
