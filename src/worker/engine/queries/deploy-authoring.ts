import { settingsSchemaOf } from "../../../engine/assist/spot.ts";
import { type Inspection, inspect } from "../../../engine/deploy/authoring/inspection.ts";
import { freeName } from "../../../engine/deploy/authoring/names.ts";
import { type Offers, offersOf } from "../../../engine/deploy/authoring/offers.ts";
import { type PaletteEntry, paletteOf } from "../../../engine/deploy/authoring/palette.ts";
import { type Port, targetsOfPort } from "../../../engine/deploy/authoring/ports.ts";
import { type Referrer, referrersOfEntry } from "../../../engine/deploy/authoring/referrers.ts";
import { type EntryRef, idOfEntry, MAX_REMOVED_REFERENCES } from "../../../engine/deploy/authoring/resources.ts";
import { type Selection, selectionOf } from "../../../engine/deploy/authoring/selection.ts";
import { indexOfStep, stepTypesOf } from "../../../engine/deploy/authoring/steps.ts";
import type { Target } from "../../../engine/deploy/authoring/targets.ts";
import { END } from "../../../engine/deploy/graph/schema.ts";
import { agentGraph } from "../../../engine/deploy/views/agent-graph.ts";
import type { Focus } from "../../../engine/deploy/views/focus.ts";
import { matchesSearch } from "../../../engine/text/words.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { nodeAt } from "../../../engine/yaml/node.ts";
import { concealedModel } from "../../../exchange/secrets/concealed-model.ts";
import type { Handlers } from "../api.ts";
import type { Stack } from "./deploy.ts";

export interface Deletion {
  /** The first few. */
  readonly referrers: readonly Referrer[];
  readonly total: number;
  readonly canRemoveReferences: boolean;
  /** The layers that write the entry. */
  readonly files: readonly string[];
}

const MAX_CHOICES = 50;

function fitting(workspace: Workspace, stack: Stack, port: Port): Target[] {
  const { model } = workspace.deployment(stack);
  return model ? targetsOfPort(model, port) : [];
}

export const deployAuthoringQueries = {
  /** Names the id, since the answer about the last selection stays until the next arrives. */
  deploymentSelection(
    workspace: Workspace,
    { focus, ...stack }: Stack & { focus: Focus },
  ): { id?: string; selection?: Selection } {
    const { model } = workspace.deployment(stack);
    return { id: focus.id, selection: model && selectionOf(model, focus) };
  },

  /** Nothing while the text cannot be read. */
  inspection(
    workspace: Workspace,
    { focus, ...stack }: Stack & { focus: Focus },
  ): (Inspection & { offers: Offers }) | undefined {
    const { tree, visit } = workspace;
    const model = concealedModel(workspace, stack);
    if (!model || (focus.agent !== undefined && !model.graphs.has(focus.agent))) return undefined;
    const { diagnostics } = workspace.deployment(stack);
    return {
      ...inspect({ tree, model, diagnostics, settingsSchemaOf }, focus),
      offers: offersOf(tree, model, visit.environment.keys(), focus.agent),
    };
  },

  palette(workspace: Workspace, { type, ...stack }: Stack & { type?: string }): PaletteEntry[] {
    const { model } = workspace.deployment(stack);
    return model ? paletteOf(model, type) : [];
  },

  depTargets: (workspace: Workspace, { port, search, ...stack }: Stack & { port: Port; search: string }): Target[] =>
    fitting(workspace, stack, port)
      .filter(({ ref, detail }) => matchesSearch(`${ref} ${detail}`, search))
      .slice(0, MAX_CHOICES),

  /** Those of the drawn nodes that a port may be dropped on. */
  fittingNodes(
    workspace: Workspace,
    { port, among, ...stack }: Stack & { port: Port; among: readonly string[] },
  ): string[] {
    const ids = new Set(fitting(workspace, stack, port).map(({ name }) => idOfEntry({ section: "resources", name })));
    return among.filter((id) => ids.has(id));
  },

  /** Each with a free id to suggest. */
  stepTypes(
    workspace: Workspace,
    { agent, ...stack }: Stack & { agent: string },
  ): { type: string; doc: string; id: string }[] {
    const { model } = workspace.deployment(stack);
    if (!model) return [];
    return stepTypesOf(model, agent).map((each) => ({
      ...each,
      id: freeName(each.type, (id) => indexOfStep(model, agent, id) >= 0),
    }));
  },

  /** Where an edge may lead. */
  stepTargets(
    workspace: Workspace,
    { agent, search, ...stack }: Stack & { agent: string; search: string },
  ): { id: string; label: string; detail: string }[] {
    const { model } = workspace.deployment(stack);
    const steps =
      (model && agentGraph(model, [], agent)?.nodes.filter(({ category }) => !["missing", "end"].includes(category))) ??
      [];
    return [{ id: END, label: "end", detail: "ends the run" }, ...steps]
      .filter(({ label }) => matchesSearch(label, search))
      .slice(0, MAX_CHOICES)
      .map(({ id, label, detail }) => ({ id, label, detail }));
  },

  deletion(
    workspace: Workspace,
    { entry: { section, name }, ...stack }: Stack & { entry: EntryRef },
  ): Deletion | undefined {
    const { model } = workspace.deployment(stack);
    if (!model) return undefined;
    const referrers = referrersOfEntry(model, section, name);
    return {
      referrers: referrers.slice(0, MAX_REMOVED_REFERENCES),
      total: referrers.length,
      canRemoveReferences: referrers.length <= MAX_REMOVED_REFERENCES && referrers.some(({ path }) => path),
      files: model.layers.filter(({ root }) => nodeAt(root, [section, name])).map(({ file }) => file),
    };
  },
} satisfies Handlers;
