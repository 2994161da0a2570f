import { CONFIG_NAME, nearestConfig } from "../../../engine/config/config.ts";
import { textOf } from "../../../engine/files/entry.ts";
import { parentOf } from "../../../engine/files/path.ts";
import { type Budgets, RELEASE_BUDGETS } from "../../../engine/release/acl/budgets.ts";
import { digestOf } from "../../../engine/release/acl/canonical.ts";
import type { ReleaseAnalysis } from "../../../engine/release/analyse.ts";
import { type Comparison, compareWithExpected, type ExpectedIdentity } from "../../../engine/release/expected.ts";
import { releaseForm } from "../../../engine/release/form.ts";
import { readRuntime, RUNTIME_SCHEMA } from "../../../engine/release/runtime.ts";
import { type FormField, formOf } from "../../../engine/schema/form.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { pairOf } from "../../../engine/yaml/node.ts";
import { looksSecret } from "../../../exchange/secrets/anywhere.ts";
import type { Handlers } from "../api.ts";

export interface ReleaseReport extends ReleaseAnalysis {
  readonly budgets: Budgets;
  /** Tells whether the text has been edited since a pin. */
  readonly source: string;
  readonly comparison?: Comparison;
}

export interface RuntimeProfile {
  /** The drydock.yaml that holds it, or would. */
  readonly file: string;
  readonly readable: boolean;
  readonly form: FormField;
}

export const releaseQueries = {
  release(workspace: Workspace, { path, expected }: { path: string; expected?: ExpectedIdentity }): ReleaseReport {
    const analysis = workspace.release(path);
    const { admitted } = analysis;
    const source = admitted ? digestOf(textOf(workspace.tree.file(path)!)!) : "";
    const comparison = admitted && expected && compareWithExpected(admitted, source, expected);
    return { ...analysis, budgets: RELEASE_BUDGETS, source, comparison };
  },

  runtimeProfile({ tree }: Workspace, { path }: { path: string }): RuntimeProfile {
    const config = nearestConfig(tree, parentOf(path));
    const { key, value } = pairOf(config?.document.partial, "runtime") ?? {};
    return {
      file: config?.path ?? CONFIG_NAME,
      readable: !config || config.diagnostics.length === 0,
      form: formOf(RUNTIME_SCHEMA, value, { path: ["runtime"], key, diagnostics: readRuntime(config).diagnostics }),
    };
  },

  releaseForm: (workspace: Workspace, { path }: { path: string }): { form?: FormField } => ({
    form: releaseForm(workspace.tree, path, {
      diagnostics: workspace.release(path).diagnostics,
      conceals: ({ value }) => looksSecret(String(value)),
    }),
  }),
} satisfies Handlers;
