import type { Severity } from "../text/diagnostic.ts";
import { closestName } from "../text/suggest.ts";

/** A model or an endpoint is `undefined` only while it depends on a variable that was not read. */
export interface ProviderFacts {
  readonly name: string;
  readonly model: string | undefined;
  readonly baseUrl: string | null | undefined;
  readonly hasApiKey: boolean;
}

export interface ProviderFinding {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly field: "name" | "model" | "base_url";
  readonly suggestion?: string;
}

/** Must be local and have no effects. It learns whether there is a key, never what it is. */
export type ProviderValidator = (facts: ProviderFacts) => readonly ProviderFinding[];

/** zigai's library has these, but its command does not know them. */
const NEWER_PROVIDERS = ["crusoe", "ollama", "snowflake", "vertex-ai", "xai", "zai"];

export const PROVIDER_NAMES: readonly string[] = [
  ..."anthropic azure-openai bedrock cerebras cohere deepseek doubleword google groq huggingface mistral".split(" "),
  ..."openai openai-compatible openrouter ovhcloud pydantic-gateway together".split(" "),
  ...NEWER_PROVIDERS,
].sort();

/** The checks of zigai's own command. */
export function validateKnownProvider({ name, model, baseUrl }: ProviderFacts): ProviderFinding[] {
  const findings: ProviderFinding[] = [];
  if (!PROVIDER_NAMES.includes(name)) {
    const suggestion = closestName(name, PROVIDER_NAMES);
    const advice = suggestion ? `Did you mean "${suggestion}"?` : `Use one of ${PROVIDER_NAMES.join(", ")}.`;
    const message = `provider.name is no provider that zigai has. ${advice}`;
    findings.push({ severity: "error", code: "UnknownProvider", message, field: "name", suggestion });
  } else if (NEWER_PROVIDERS.includes(name)) {
    const message = `zigai's library has the provider "${name}", but its zigai-agent-spec command refuses it.`;
    findings.push({ severity: "warning", code: "spec.newer_provider", message, field: "name" });
  }
  if (model === "") {
    const message = "provider.model is empty once its placeholders are replaced. Set its variable.";
    findings.push({ severity: "error", code: "UnknownModel", message, field: "model" });
  }
  const demand = typeof baseUrl === "string" ? unmetByEndpoint(baseUrl) : undefined;
  if (demand) {
    const message = `provider.base_url must ${demand}.`;
    findings.push({ severity: "error", code: "InvalidProviderConfiguration", message, field: "base_url" });
  }
  return findings;
}

/** Not `new URL`, which takes `https:host`, `https:///x` and `https://host:`. */
function unmetByEndpoint(url: string): string | undefined {
  const authority = /^https?:\/\/([^/?#]*)/i.exec(url)?.[1];
  if (authority === undefined) return "start with http:// or https://";
  if (authority.includes("@")) return "not hold a user name or password. Use api_key for the credential";
  const bracketEnd = authority.startsWith("[") ? authority.lastIndexOf("]") : 0;
  if (bracketEnd < 0) return "close the [ of its host";
  const colon = authority.lastIndexOf(":");
  const port = colon >= bracketEnd ? authority.slice(colon + 1) : "0";
  if (!/^\d+$/.test(port) || Number(port) > 65_535) return "have a port from 0 to 65535 after the colon";
  return authority === "" || colon === 0 ? "have a host" : undefined;
}
