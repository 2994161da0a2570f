import { configToEdit, nearestConfig } from "../../../engine/config/config.ts";
import { parentOf } from "../../../engine/files/path.ts";
import { type Drawing, type DrawingRequest, drawGraph } from "../../../engine/graph/drawing.ts";
import type { FormField } from "../../../engine/schema/form.ts";
import { readCatalog } from "../../../engine/spec/catalog.ts";
import { type ComparedField, compareFields } from "../../../engine/spec/compare.ts";
import { hasPastedKey, specForm } from "../../../engine/spec/form.ts";
import { convertedPath } from "../../../engine/spec/plans.ts";
import { type EnvironmentPolicy, INTERPOLATED_FIELDS } from "../../../engine/spec/policy.ts";
import { PROVIDER_NAMES } from "../../../engine/spec/provider.ts";
import { type Diagnostic, isError } from "../../../engine/text/diagnostic.ts";
import { REDACTED } from "../../../engine/text/secret-words.ts";
import { gatherNeeds, type Need } from "../../../engine/workspace/needs.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { looksSecret, maskByShape } from "../../../exchange/secrets/anywhere.ts";
import type { Handlers } from "../api.ts";

export interface SpecReport {
  readonly errors: readonly Diagnostic[];
  readonly pastedKey: boolean;
  readonly hasPolicy: boolean;
  readonly convertsTo: string;
  /** There once the file parses. */
  readonly parsed?: {
    readonly fields: readonly ComparedField[];
    readonly needs: readonly (Need & { isSet: boolean })[];
  };
}

export interface PolicyReport {
  /** The drydock.yaml that holds the policy, or would. */
  readonly file: string;
  readonly policy?: EnvironmentPolicy;
  /** For each list of the policy, what the spec could use. */
  readonly usable: Record<keyof EnvironmentPolicy, readonly string[]>;
}

export const specQueries = {
  spec(workspace: Workspace, { path }: { path: string }): SpecReport {
    const { diagnostics, spec, resolved, policy, needs } = workspace.spec(path);
    const masked = (text: string | undefined): string | undefined => text && maskByShape(text, REDACTED);
    return {
      errors: diagnostics.filter(isError),
      pastedKey: hasPastedKey(workspace.tree, path, policy),
      hasPolicy: policy !== undefined,
      convertsTo: convertedPath(path),
      parsed: spec && {
        fields: compareFields(spec, resolved).map((field) => ({
          ...field,
          written: masked(field.written),
          resolved: masked(field.resolved),
        })),
        needs: gatherNeeds(needs).map((need) => ({ ...need, isSet: workspace.visit.environment.has(need.name) })),
      },
    };
  },

  specPolicy(workspace: Workspace, { path }: { path: string }): PolicyReport {
    const { policy, needs } = workspace.spec(path);
    const names = (secret: boolean): string[] =>
      needs.filter((need) => need.secret === secret && need.name !== REDACTED).map(({ name }) => name);
    return {
      file: configToEdit(workspace.tree, parentOf(path)).path,
      policy,
      usable: { interpolate: INTERPOLATED_FIELDS, interpolation_names: names(false), secret_names: names(true) },
    };
  },

  /** Without a `drawing` the spec does not parse, or its capabilities are not resolved. */
  capabilityGraph(
    workspace: Workspace,
    { path, request }: { path: string; request: DrawingRequest },
  ): { parses: boolean; drawing?: Drawing } {
    const { spec, graph } = workspace.spec(path);
    return { parses: spec !== undefined, drawing: graph && drawGraph(graph, request) };
  },

  /** With what to offer for the fields of each role. */
  specForm(
    workspace: Workspace,
    { path }: { path: string },
  ): { form?: FormField; offers: Record<string, readonly string[]> } {
    const analysis = workspace.spec(path);
    const { catalog } = readCatalog(nearestConfig(workspace.tree, parentOf(path)));
    return {
      form: specForm(workspace.tree, path, analysis, ({ value }) => looksSecret(String(value))),
      offers: {
        provider: PROVIDER_NAMES,
        capability: [...(catalog?.keys() ?? [])],
        variable: analysis.policy?.secret_names ?? [],
        template: analysis.policy?.interpolation_names.map((name) => `\${${name}}`) ?? [],
      },
    };
  },
} satisfies Handlers;
