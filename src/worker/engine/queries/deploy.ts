import type { DeploymentAnalysis } from "../../../engine/deploy/model.ts";
import { agentGraph } from "../../../engine/deploy/views/agent-graph.ts";
import { type Focus, focusAt } from "../../../engine/deploy/views/focus.ts";
import { nodeIdOf, resourceGraph } from "../../../engine/deploy/views/resource-graph.ts";
import { linesOf, oncePer } from "../../../engine/files/entry.ts";
import { type Drawing, type DrawingRequest, drawGraph } from "../../../engine/graph/drawing.ts";
import type { Position } from "../../../engine/text/lines.ts";
import type { Span } from "../../../engine/text/span.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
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

const MAX_SHOWN_ORDER = 60;

const graphOf = oncePer(({ model, diagnostics }: DeploymentAnalysis) => model && resourceGraph(model, diagnostics));

export const deployQueries = {
  /** Of the resources, or of one agent. Nothing while its text cannot be read. */
  deploymentPicture(
    workspace: Workspace,
    { agent, request, ...stack }: Stack & { agent?: string; request: DrawingRequest },
  ): { picture?: DeploymentPicture } {
    const analysis = workspace.deployment(stack);
    const { model, diagnostics } = analysis;
    const graph = model && (agent === undefined ? graphOf(analysis) : agentGraph(model, diagnostics, agent));
    if (!graph) return {};
    const built = agent === undefined ? model.order : [];
    const order = built.slice(0, MAX_SHOWN_ORDER).map((each) => ({ id: nodeIdOf(each), name: each.name, at: each.at }));
    return { picture: { drawing: drawGraph(graph, request), order, ordered: built.length } };
  },

  deploymentFocus(
    workspace: Workspace,
    { path, position, opened, ...stack }: Stack & { path: string; position?: Position; opened?: string },
  ): Focus | undefined {
    const { model, files } = workspace.deployment(stack);
    const file = workspace.tree.file(path);
    if (!model || !file || !files.includes(path)) return undefined;
    return focusAt(model, path, position && linesOf(file).offsetAt(position), opened);
  },

  /** Where an agent's graph starts, if it has one. */
  agentGraphPlace(workspace: Workspace, { agent, ...stack }: Stack & { agent: string }): Span | undefined {
    const root = workspace.deployment(stack).model?.graphs.get(agent)?.root;
    return root && { file: root.file, start: root.start, end: root.start };
  },
} satisfies Handlers;
