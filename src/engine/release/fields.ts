import type { Diagnostic } from "../text/diagnostic.ts";
import type { Span } from "../text/span.ts";
import {
  BLOCK_ORDER,
  type BlockName,
  type BlockRule,
  type FieldValue,
  RELEASE_BLOCKS,
  RELEASE_RULE,
  RELEASE_SCHEMA_ID,
  releaseError,
  SECRETS_CAPABILITY,
} from "./contract.ts";
import { type Manifest, type Section, sectionsOf } from "./manifest.ts";

/** Every field that breaks its rule, in the reference's order. */
export function* fieldFaults(manifest: Manifest): Generator<Diagnostic> {
  const { schema } = manifest.fields;
  if (schema.value !== RELEASE_SCHEMA_ID) {
    yield releaseError("unsupported_contract", `agent_release.schema must be "${RELEASE_SCHEMA_ID}".`, schema.at);
    return;
  }
  yield* attributeFaults(manifest, RELEASE_RULE, "");
  for (const name of BLOCK_ORDER as BlockName[]) {
    const rule: BlockRule = RELEASE_BLOCKS[name];
    const sections = sectionsOf(manifest, name);
    for (const section of sections) {
      const faults = [...attributeFaults(section, rule, `${name}.`)];
      if (rule.label && !rule.label.accepts(section.label!)) {
        const fault = invalid(`${name}.${rule.label.name}`, `must be ${rule.label.expected}`, section.at);
        // The reference checks a capability's level before its name.
        faults.splice(name === "capability" ? faults.length : 0, 0, fault);
      }
      yield* faults;
    }
    if (rule.label) yield* repeats(manifest, name, rule.label.name);
    if (name === "secret" && sections[0] && !manifest.capability.some(({ label }) => label === SECRETS_CAPABILITY)) {
      yield invalid("capability.name", `must include ${SECRETS_CAPABILITY} if there is a secret slot`, sections[0].at);
    }
  }
}

function* attributeFaults({ fields }: Section, rule: BlockRule, prefix: string): Generator<Diagnostic> {
  const sibling = (name: string): FieldValue | undefined => fields[name]?.value;
  for (const [name, { accepts, expected }] of Object.entries(rule.fields)) {
    const { value, at } = fields[name]!;
    // The closed schema has matched each value to its rule's type.
    if (!accepts(value as never, sibling)) yield invalid(prefix + name, `must be ${expected}`, at);
  }
}

function* repeats(manifest: Manifest, name: BlockName, labelName: string): Generator<Diagnostic> {
  const seen = new Set<string>();
  for (const [index, { label, fields, at }] of sectionsOf(manifest, name).entries()) {
    const keys: [what: string, key: unknown][] = [[labelName, label]];
    if (name === "secret") keys.push(["destination", [fields.target!.value, fields.destination!.value]]);
    const [what] = keys.find((key) => seen.has(JSON.stringify(key))) ?? [];
    if (what) {
      const message = `The ${name} at index ${index} has the ${what} of an earlier one. Change it, or remove one.`;
      yield releaseError(`duplicate_${name}`, message, at);
    }
    for (const key of keys) seen.add(JSON.stringify(key));
  }
}

function invalid(path: string, demand: string, at: Span): Diagnostic {
  return releaseError("invalid_field", `agent_release.${path} ${demand}.`, at);
}
