import { type Diagnostic, distinctDiagnostics, isError } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import { contentSpan, fieldOf, itemsOf, nodeAt, type YamlNode } from "../yaml/node.ts";
import { type CapabilityResolver, composeCapabilities, type Composition } from "./capabilities.ts";
import type { Capability } from "./catalog.ts";
import { EnvironmentGate, type EnvironmentOptions, type Expanded } from "./environment.ts";
import { API_KEY_PATH, type ParsedSpec } from "./parse.ts";
import type { EnvironmentPolicy, InterpolatedField } from "./policy.ts";
import type { ProviderValidator } from "./provider.ts";

/** A spec after interpolation and the catalog. It never holds the key. */
export interface ResolvedSpec {
  readonly provider: {
    readonly name: string;
    readonly model: string;
    readonly base_url: string | null;
    readonly has_api_key: boolean;
  };
  readonly system_prompt: string | null;
  readonly instructions: readonly string[];
  readonly capabilities: readonly Capability[];
}

export interface ValidationOptions<Found extends Capability = Capability> extends EnvironmentOptions {
  readonly provider: { readonly validate: ProviderValidator };
  /** Without one, capabilities are not resolved. */
  readonly capabilities: CapabilityResolver<Found> | undefined;
}

export interface Validation<Found extends Capability = Capability> {
  readonly diagnostics: readonly Diagnostic[];
  /** There if nothing is an error. */
  readonly resolved?: ResolvedSpec;
  readonly needs: readonly NeedUse[];
  readonly composition?: Composition<Found>;
}

export interface ProviderInput {
  readonly name: string;
  readonly model: string;
  readonly baseUrl: string | null;
  readonly apiKey: string | null;
}

export interface ProviderResolver<Model> {
  readonly validate: ProviderValidator;
  /** The only function that gets the key. Called only once every check has passed. */
  readonly build: (input: ProviderInput) => { readonly model: Model; readonly cleanUp?: () => void };
}

export interface ResolutionOptions<Model, Found extends Capability> extends Pick<EnvironmentOptions, "environment"> {
  readonly policy: EnvironmentPolicy;
  readonly provider: ProviderResolver<Model>;
  readonly capabilities: CapabilityResolver<Found>;
}

export interface ResolvedAgent<Model, Found extends Capability> {
  readonly name: string | null;
  readonly model: Model;
  readonly systemPrompt: string | null;
  readonly instructions: readonly string[];
  readonly capabilities: readonly Found[];
  /** Runs the model's clean-up, once. */
  readonly dispose: () => void;
}

/** The second step: every local check, and nothing built. */
export function validateSpec<Found extends Capability>(
  parsed: ParsedSpec,
  options: ValidationOptions<Found>,
): Validation<Found> {
  return check(parsed, options).validation;
}

/** The third step: the same checks, and then the provider's `build`. */
export function resolveSpec<Model, Found extends Capability>(
  parsed: ParsedSpec,
  options: ResolutionOptions<Model, Found>,
): { diagnostics: readonly Diagnostic[]; agent?: ResolvedAgent<Model, Found> } {
  const { validation, values } = check(parsed, { ...options, unsetVariables: "error" });
  const { diagnostics, resolved, composition } = validation;
  if (!resolved) return { diagnostics };
  const built = options.provider.build({
    name: resolved.provider.name,
    model: values.model.value!,
    baseUrl: values.baseUrl?.value ?? null,
    apiKey: values.apiKey ?? null,
  });
  let disposed = false;
  const agent = {
    name: parsed.spec.name,
    model: built.model,
    systemPrompt: values.systemPrompt?.value ?? null,
    instructions: values.instructions.map(({ value }) => value!),
    capabilities: foundIn(composition),
    dispose(): void {
      if (disposed) return;
      disposed = true;
      built.cleanUp?.();
    },
  };
  return { diagnostics, agent };
}

interface Values {
  readonly model: Expanded;
  readonly baseUrl: Expanded | undefined;
  readonly apiKey: string | undefined;
  readonly systemPrompt: Expanded | undefined;
  readonly instructions: readonly Expanded[];
}

/** In the reference's order, so that its one error is the first here. */
function check<Found extends Capability>(
  parsed: ParsedSpec,
  options: ValidationOptions<Found>,
): { validation: Validation<Found>; values: Values } {
  const { spec, root } = parsed;
  const gate = new EnvironmentGate(parsed, options);
  const values = readValues(root, gate);
  const composition = options.capabilities && composeCapabilities(parsed, options.capabilities);
  const { name } = spec.provider;
  const hasApiKey = spec.provider.api_key !== null;
  const baseUrl = values.baseUrl ? values.baseUrl.value : null;
  const findings = options.provider.validate({ name, model: values.model.value, baseUrl, hasApiKey });
  const diagnostics = distinctDiagnostics([
    ...gate.diagnostics,
    ...(composition?.faults.map(({ diagnostic }) => diagnostic) ?? []),
    ...findings.map(({ field, ...finding }) => ({
      ...finding,
      at: contentSpan(nodeAt(root, ["provider", field]) ?? fieldOf(root, "provider")!),
    })),
  ]);
  const resolved: ResolvedSpec = {
    provider: { name, model: values.model.shown, base_url: values.baseUrl?.shown ?? null, has_api_key: hasApiKey },
    system_prompt: values.systemPrompt?.shown ?? null,
    instructions: values.instructions.map(({ shown }) => shown),
    capabilities: foundIn(composition).map(({ id, loading, unload_policy, dependencies, conflicts }) => ({
      id,
      loading,
      unload_policy,
      dependencies,
      conflicts,
    })),
  };
  const accepted = diagnostics.some(isError) ? undefined : resolved;
  return { validation: { diagnostics, resolved: accepted, needs: gate.needs, composition }, values };
}

function readValues(root: YamlNode, gate: EnvironmentGate): Values {
  const expand = (parent: YamlNode | undefined, field: InterpolatedField): Expanded | undefined => {
    const node = fieldOf(parent, field);
    return node && gate.expand(field, node);
  };
  const provider = fieldOf(root, "provider");
  const keyName = nodeAt(root, [...API_KEY_PATH, "env"]);
  return {
    model: expand(provider, "model")!,
    baseUrl: expand(provider, "base_url"),
    apiKey: keyName && gate.secret(keyName),
    systemPrompt: expand(root, "system_prompt"),
    instructions: itemsOf(fieldOf(root, "instructions")).map((node) => gate.expand("instructions", node)),
  };
}

function foundIn<Found extends Capability>(composition: Composition<Found> | undefined): Found[] {
  return [...(composition?.reached.values() ?? [])].flatMap(({ found }) => (found ? [found] : []));
}
