import type { Span } from "../text/span.ts";
import { BLOCK_ORDER, type BlockName, type FieldValue } from "./contract.ts";
import { type Field, type Manifest, type Section, sectionsOf } from "./manifest.ts";

/** A field that was added has no `before`, and one that was removed no `after`. */
export interface FieldChange {
  /** Such as `protocol`, `health.port` or `capability "runtime.service".level`. */
  readonly path: string;
  readonly before?: FieldValue;
  readonly after?: FieldValue;
  /** In the later manifest. */
  readonly at?: Span;
}

export interface ManifestDifference {
  /** `formatting` exactly if the two have one identity; `sequence` if only the order of blocks sets them apart. */
  readonly kind: "formatting" | "sequence" | "fields";
  readonly fields: readonly FieldChange[];
  /** Whether blocks moved, apart from those that were added or removed. */
  readonly regrouped: boolean;
}

/** Why two releases have different identities, or that they do not. */
export function compareManifests(before: Manifest, after: Manifest): ManifestDifference {
  const [old, next] = [fieldsByPath(before), fieldsByPath(after)];
  const fields = [...new Set([...next.keys(), ...old.keys()])]
    .map((path) => ({ path, before: old.get(path)?.value, after: next.get(path)?.value, at: next.get(path)?.at }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
  const regrouped =
    !isSubsequence(sharedSequence(before, after), after.sequence) &&
    !isSubsequence(sharedSequence(after, before), before.sequence);
  return { kind: fields.length > 0 ? "fields" : regrouped ? "sequence" : "formatting", fields, regrouped };
}

export function fieldsByPath(manifest: Manifest): Map<string, Field> {
  const below = (prefix: string, { fields }: Section): [string, Field][] =>
    Object.entries(fields).map(([name, field]) => [prefix + name, field]);
  const nested = (BLOCK_ORDER as BlockName[]).flatMap((name) =>
    sectionsOf(manifest, name).flatMap((each) => below(each.label ? `${name} "${each.label}".` : `${name}.`, each)),
  );
  return new Map([...below("", manifest), ...nested]);
}

/** The sequence without the members that the other manifest lacks, from each set that is smaller there. */
function sharedSequence(manifest: Manifest, other: Manifest): BlockName[] {
  const passed = new Map<BlockName, number>();
  return manifest.sequence.filter((name) => {
    const [own, others] = [sectionsOf(manifest, name), sectionsOf(other, name)];
    const index = passed.get(name) ?? 0;
    passed.set(name, index + 1);
    return own.length <= others.length || others.some(({ label }) => label === own[index]!.label);
  });
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((matched, name) => matched + Number(part[matched] === name), 0) === part.length;
}
