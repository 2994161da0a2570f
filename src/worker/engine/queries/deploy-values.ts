import { type ExplainedStep, explainValue, type Origin } from "../../../engine/deploy/views/explain.ts";
import { checkSecrets, type SecretCheck } from "../../../engine/deploy/views/secret-checks.ts";
import { expandedRows, mergedRows, type ValueRows } from "../../../engine/deploy/views/value-rows.ts";
import { linesOf } from "../../../engine/files/entry.ts";
import type { Span } from "../../../engine/text/span.ts";
import { gatherNeeds } from "../../../engine/workspace/needs.ts";
import { deploymentFacts } from "../../../engine/workspace/review/deployment-facts.ts";
import { compareFacts, type Difference } from "../../../engine/workspace/review/facts.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Json } from "../../../engine/yaml/data.ts";
import type { NodePath } from "../../../engine/yaml/node.ts";
import { concealedModel } from "../../../exchange/secrets/concealed-model.ts";
import type { Handlers } from "../api.ts";
import type { Listing, Stack } from "./deploy.ts";

export interface Located {
  readonly at: Span;
  readonly line: number;
}

export interface WhyReport {
  readonly origins: readonly (Located & { readonly written: string; readonly effect: Origin["effect"] })[];
  readonly loadedBy?: Located;
  readonly steps: readonly ExplainedStep[];
  readonly value: string;
}

/** The start of a list that may be long. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

const MAX_LISTED = 200;
const MAX_SPELT = 400;

const excerpt = <Item>(items: readonly Item[]): Excerpt<Item> => ({
  items: items.slice(0, MAX_LISTED),
  total: items.length,
});

function spell(value: Json): string {
  const text = typeof value === "string" && value !== "" ? value : JSON.stringify(value);
  return text.length > MAX_SPELT ? `${text.slice(0, MAX_SPELT)}…` : text;
}

export const deployValueQueries = {
  /** No `values` while a layer cannot be read. */
  deploymentValues(
    workspace: Workspace,
    { layers, expanded, revealed, ...listing }: Stack & Listing & { expanded: boolean; revealed: boolean },
  ): { values?: ValueRows } {
    const model = concealedModel(workspace, { layers });
    return { values: model && (expanded ? expandedRows(model, listing, revealed) : mergedRows(model, listing)) };
  },

  whyValue(
    workspace: Workspace,
    { path, revealed, ...stack }: Stack & { path: NodePath; revealed: boolean },
  ): WhyReport | undefined {
    const model = concealedModel(workspace, stack);
    const why = model && explainValue(model, path, revealed);
    const locate = (at: Span): Located => ({
      at,
      line: linesOf(workspace.tree.file(at.file)!).positionAt(at.start).line,
    });
    return (
      why && {
        origins: why.origins.map(({ at, written, effect }) => ({ ...locate(at), written: spell(written), effect })),
        loadedBy: why.loadedBy && locate(why.loadedBy),
        steps: why.steps,
        value: spell(why.value),
      }
    );
  },

  /** What changes on going from `from` to the stack. */
  stackDifference(workspace: Workspace, { from, ...stack }: Stack & { from: Stack }): Excerpt<Difference> | undefined {
    const [before, after] = [concealedModel(workspace, from), concealedModel(workspace, stack)];
    return before && after && excerpt(compareFacts(deploymentFacts(before), deploymentFacts(after)));
  },

  deploymentVariables(workspace: Workspace, stack: Stack): Excerpt<{ name: string; secret: boolean }> | undefined {
    const { model } = workspace.deployment(stack);
    const needs = model && gatherNeeds(model.needs).filter(({ from }) => from === "env");
    return needs && excerpt(needs.map(({ name, secret }) => ({ name, secret })));
  },

  /** Those that do not resolve come first. */
  secretChecks(workspace: Workspace, stack: Stack): Excerpt<SecretCheck> | undefined {
    const { model } = workspace.deployment(stack);
    const rank = ({ outcome }: SecretCheck): number => Number(outcome === "found");
    return model && excerpt(checkSecrets(model).sort((a, b) => rank(a) - rank(b)));
  },
} satisfies Handlers;
