import { nearestConfig } from "../config/config.ts";
import { parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import type { Graph } from "../graph/graph.ts";
import { type Diagnostic, isError } from "../text/diagnostic.ts";
import type { Environment, NeedUse } from "../text/need.ts";
import { REDACTED } from "../text/secret-words.ts";
import { CAPABILITY_DEFAULTS, type CatalogEntry, readCatalog } from "./catalog.ts";
import { mayBePastedKey } from "./environment.ts";
import { capabilityGraph } from "./graph.ts";
import { parseSpec } from "./parse.ts";
import { type EnvironmentPolicy, readPolicies } from "./policy.ts";
import { validateKnownProvider } from "./provider.ts";
import { type ResolvedSpec, validateSpec } from "./resolve.ts";
import type { AgentSpec } from "./schema.ts";

export interface SpecOptions {
  readonly environment: Environment;
  readonly unsetVariables: "error" | "need";
  /** In place of the spec's policy in drydock.yaml. */
  readonly policy?: EnvironmentPolicy;
  /** Ids to add to the catalog, with the defaults, unless it has them. */
  readonly capabilities?: readonly string[];
}

export interface SpecAnalysis {
  /** With those of drydock.yaml, as far as the spec uses it. */
  readonly diagnostics: readonly Diagnostic[];
  /** There once the file parses. An `api_key.env` that may be a pasted key is masked, as it is in `needs`. */
  readonly spec?: AgentSpec;
  /** There if nothing is an error. The placeholder of a variable that was not read stays in it. */
  readonly resolved?: ResolvedSpec;
  /** The one that applies, if any. */
  readonly policy?: EnvironmentPolicy;
  readonly needs: readonly NeedUse[];
  /** There if capabilities were resolved, with faults or without. */
  readonly graph?: Graph;
}

/** Checks a spec as zigai's command does, with the nearest drydock.yaml standing in for the application. */
export function analyseSpec(tree: FileTree, path: string, options: SpecOptions): SpecAnalysis {
  const config = nearestConfig(tree, parentOf(path));
  const { catalog, diagnostics: catalogFaults } = readCatalog(config);
  const listed = options.policy ? undefined : readPolicies(config);
  const policy = options.policy ?? listed?.policies.get(path);
  const catalogBroken = [...(config?.diagnostics ?? []), ...catalogFaults];
  const configFaults = [...catalogBroken, ...(listed?.diagnostics ?? [])];

  const { parsed, diagnostics: parseFaults } = parseSpec(path, tree.file(path));
  if (!parsed) return { diagnostics: [...parseFaults, ...configFaults], policy, needs: [] };

  const lookUp = (id: string): CatalogEntry | undefined =>
    catalog?.get(id) ?? (options.capabilities?.includes(id) ? { id, ...CAPABILITY_DEFAULTS } : undefined);
  const resolvable = catalogBroken.length === 0 && (policy ?? catalog) !== undefined;
  const { diagnostics, resolved, needs, composition } = validateSpec(parsed, {
    ...options,
    policy,
    provider: { validate: validateKnownProvider },
    capabilities: resolvable ? lookUp : undefined,
  });
  return {
    diagnostics: [...parseFaults, ...diagnostics, ...configFaults],
    spec: withoutPastedKey(parsed.spec, policy),
    resolved: configFaults.some(isError) ? undefined : resolved,
    policy,
    needs,
    graph: composition && capabilityGraph(composition),
  };
}

function withoutPastedKey(spec: AgentSpec, policy: EnvironmentPolicy | undefined): AgentSpec {
  const { api_key: key } = spec.provider;
  if (!key || !mayBePastedKey(key.env, policy)) return spec;
  return { ...spec, provider: { ...spec.provider, api_key: { env: REDACTED } } };
}
