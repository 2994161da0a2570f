import { type Config, configSection } from "../config/config.ts";
import { badValue } from "../schema/check.ts";
import { integer, map, record, text, type TextSchema } from "../schema/schema.ts";
import type { Diagnostic } from "../text/diagnostic.ts";
import { byCodePoint } from "../text/order.ts";
import type { Span } from "../text/span.ts";
import { fieldOf, pairsOf, stringOf, valueOf } from "../yaml/node.ts";
import { CAPABILITY_NAME, DEFAULT_PROTOCOL, MAX_LEVEL, PROTOCOL, releaseError, type TextRule } from "./contract.ts";
import type { Manifest } from "./manifest.ts";

/** All that a runtime offers. */
export interface Runtime {
  readonly protocol: string;
  readonly capabilities: ReadonlyMap<string, number>;
}

export interface Requirement<Value> {
  readonly required: Value;
  readonly offered: Value | undefined;
  readonly met: boolean;
  readonly at: Span;
}

export interface Compatibility {
  readonly compatible: boolean;
  readonly protocol: Requirement<string>;
  /** In order of name, which is how diagnostics number them. */
  readonly capabilities: readonly (Requirement<number> & { readonly name: string })[];
}

function ruledBy({ accepts, expected }: TextRule): TextSchema["rule"] {
  return (node, name) => (accepts(stringOf(node)!) ? undefined : badValue(`${name} must be ${expected}.`, node));
}

/** The key `runtime` of drydock.yaml. */
export const RUNTIME_SCHEMA = record("The runtime that each release is verified against.", {
  protocol: text("The protocol that the runtime speaks.", { default: DEFAULT_PROTOCOL, rule: ruledBy(PROTOCOL) }),
  capabilities: map(
    "Each capability that the runtime offers, with its level.",
    integer("The highest level on offer.", { min: 1, max: MAX_LEVEL }),
    {
      rule: (node, name) =>
        pairsOf(node).flatMap(({ key }) => ruledBy(CAPABILITY_NAME)!(key, `A key of ${name}`) ?? []),
    },
  ),
});

export function readRuntime(config: Config | undefined): { runtime?: Runtime; diagnostics: Diagnostic[] } {
  const { node, diagnostics } = configSection(config, "runtime", RUNTIME_SCHEMA);
  if (!node) return { diagnostics };
  const protocol = stringOf(fieldOf(node, "protocol")) ?? DEFAULT_PROTOCOL;
  const levels = pairsOf(fieldOf(node, "capabilities")).map(
    ({ name, value }) => [name, Number(valueOf(value))] as const,
  );
  return { runtime: { protocol, capabilities: new Map(levels) }, diagnostics };
}

export function compatibilityOf(manifest: Manifest, runtime: Runtime): Compatibility {
  const { value, at } = manifest.fields.protocol;
  const protocol = { required: value, offered: runtime.protocol, met: value === runtime.protocol, at };
  const capabilities = manifest.capability
    .map(({ label: name, fields: { level }, at: header }) => {
      const offered = runtime.capabilities.get(name);
      return { name, required: level.value, offered, met: (offered ?? 0) >= level.value, at: header };
    })
    .sort((a, b) => byCodePoint(a.name, b.name));
  return { compatible: protocol.met && capabilities.every(({ met }) => met), protocol, capabilities };
}

export function compatibilityFaults({ protocol, capabilities }: Compatibility): Diagnostic[] {
  if (!protocol.met) {
    const message = "The runtime speaks another protocol. The two must be exactly the same.";
    return [releaseError("incompatible_protocol", message, protocol.at)];
  }
  return capabilities.flatMap(({ met, offered, at }, index) => {
    const lack =
      offered === undefined ? "is not offered by the runtime" : "needs a higher level than the runtime offers";
    const message = `The capability at index ${index}, in order of name, ${lack}.`;
    return met ? [] : [releaseError("unsupported_capability", message, at)];
  });
}
