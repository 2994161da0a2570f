import { type Config, configSection, configuredPath } from "../config/config.ts";
import { choice, list, map, record, text } from "../schema/schema.ts";
import type { Diagnostic } from "../text/diagnostic.ts";
import { fieldOf, pairsOf, stringsOf } from "../yaml/node.ts";
import { variableName } from "./schema.ts";

export const INTERPOLATED_FIELDS = ["model", "base_url", "system_prompt", "instructions"] as const;
export type InterpolatedField = (typeof INTERPOLATED_FIELDS)[number];

/** What a spec may read of the environment. Whatever is not listed is denied. */
export interface EnvironmentPolicy {
  readonly interpolate: readonly InterpolatedField[];
  readonly interpolation_names: readonly string[];
  readonly secret_names: readonly string[];
}

export const DENY_ALL: EnvironmentPolicy = { interpolate: [], interpolation_names: [], secret_names: [] };

/** The key `specs` of drydock.yaml. */
export const SPECS_SCHEMA = map(
  "Each agent spec's environment policy, by its file.",
  record("What this spec may read of the environment.", {
    interpolate: list("The fields in which placeholders are replaced.", choice("A field.", INTERPOLATED_FIELDS)),
    interpolation_names: list("The variables that placeholders may name.", variableName("A variable.")),
    secret_names: list("The variables that api_key.env may name.", variableName("A variable.")),
  }),
  { key: text("The spec's path, from this file's folder.", { notEmpty: true, role: "file" }) },
);

/** The specs that drydock.yaml lists, by tree path. */
export function readPolicies(config: Config | undefined): {
  policies: Map<string, EnvironmentPolicy>;
  diagnostics: Diagnostic[];
} {
  const { node, diagnostics } = configSection(config, "specs", SPECS_SCHEMA);
  const policies = pairsOf(node).map(({ name, value }): [string, EnvironmentPolicy] => [
    configuredPath(config!, name),
    {
      interpolate: stringsOf(fieldOf(value, "interpolate")) as InterpolatedField[],
      interpolation_names: stringsOf(fieldOf(value, "interpolation_names")),
      secret_names: stringsOf(fieldOf(value, "secret_names")),
    },
  ]);
  return { policies: new Map(policies), diagnostics };
}
