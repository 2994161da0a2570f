import type { ResolvedSpec } from "./resolve.ts";
import type { AgentSpec } from "./schema.ts";

/** A capability that only comes along has no `written`; in a rejected spec nothing is `resolved`. */
export interface ComparedField {
  readonly name: string;
  readonly written?: string;
  readonly resolved?: string;
}

/** Each value of a spec beside what it resolves to. */
export function compareFields(spec: AgentSpec, resolved: ResolvedSpec | undefined): ComparedField[] {
  const { provider } = spec;
  const row = (name: string, written: string | null | undefined, value = written): ComparedField[] =>
    typeof written === "string" ? [{ name, written, resolved: resolved && (value ?? undefined) }] : [];
  const listed = new Map(spec.capabilities.map((each) => [each.id, each]));
  const found = new Map(resolved?.capabilities.map((each) => [each.id, each]));
  return [
    ...row("name", spec.name),
    ...row("provider", provider.name),
    ...row("model", provider.model, resolved?.provider.model),
    ...row("base_url", provider.base_url, resolved?.provider.base_url),
    ...row("api_key", provider.api_key && `env: ${provider.api_key.env}`, "read when the agent is built"),
    ...row("system_prompt", spec.system_prompt, resolved?.system_prompt),
    ...spec.instructions.flatMap((each, index) => row(`instruction ${index + 1}`, each, resolved?.instructions[index])),
    ...[...new Set([...listed.keys(), ...found.keys()])].map((id) => ({
      name: "capability",
      written: describe(listed.get(id)),
      resolved: describe(found.get(id)),
    })),
  ];
}

function describe(capability: AgentSpec["capabilities"][number] | undefined): string | undefined {
  const settings = [capability?.loading, capability?.unload_policy].filter(Boolean).join(", ");
  return capability && (settings ? `${capability.id} (${settings})` : capability.id);
}
