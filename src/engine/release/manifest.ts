import type { Span } from "../text/span.ts";
import { type AclBlock, type AclValue, attributesOf, blocksNamed, headerOf, spanning } from "./acl/tree.ts";
import type { BlockName, FieldValue } from "./contract.ts";

export interface Field<Value extends FieldValue = FieldValue> {
  readonly value: Value;
  /** From the attribute's name to the end of its value. */
  readonly at: Span;
}

/** One block. `at` is its header. */
export interface Section<Values extends Record<keyof Values, FieldValue> = Record<string, FieldValue>> {
  readonly at: Span;
  readonly fields: { readonly [Name in keyof Values]: Field<Values[Name]> };
}

/** A capability, a secret slot or a provenance. */
export interface Member<
  Values extends Record<keyof Values, FieldValue> = Record<string, FieldValue>,
> extends Section<Values> {
  readonly label: string;
}

export type StorageModes = {
  readonly workspace: "read_only" | "ephemeral";
  readonly cache: "none" | "ephemeral";
  readonly persistent_data: "none" | "external";
};

export type SecretSlot = { readonly target: "environment" | "file"; readonly destination: string };

/** Blocks and fields go by the names that they are written with. The members of a set are in source order. */
export interface Manifest extends Section<{ schema: string; protocol: string }> {
  readonly artifact: Section<{ digest: string; media_type: string }>;
  readonly entrypoint: Section<{ command: string; args: readonly string[] }>;
  readonly health: Section<{
    transport: string;
    port: number;
    readiness_path: string;
    liveness_path: string;
    shutdown_grace_seconds: number;
  }>;
  readonly storage: Section<StorageModes>;
  readonly capability: readonly Member<{ level: number }>[];
  readonly secret: readonly Member<SecretSlot>[];
  readonly provenance: readonly Member<{ uri: string; digest: string }>[];
  /** The blocks' names in source order, on which the identity also depends. */
  readonly sequence: readonly BlockName[];
}

/** The block must fit the closed schema, which is what makes the types true. */
export function manifestOf(release: AclBlock): Manifest {
  const only = (name: BlockName): Section => sectionOf(blocksNamed(release, name)[0]!);
  const members = (name: BlockName): Member[] =>
    blocksNamed(release, name).map((block) => ({ ...sectionOf(block), label: block.labels[0]!.text }));
  const manifest: Record<keyof Manifest, unknown> = {
    ...sectionOf(release),
    artifact: only("artifact"),
    entrypoint: only("entrypoint"),
    health: only("health"),
    storage: only("storage"),
    capability: members("capability"),
    secret: members("secret"),
    provenance: members("provenance"),
    sequence: release.blocks.map(({ name }) => name.text),
  };
  return manifest as Manifest;
}

/** The blocks of one name, be it a set or not. */
export function sectionsOf(manifest: Manifest, name: BlockName): readonly (Section & { readonly label?: string })[] {
  return [manifest[name]].flat();
}

function sectionOf(block: AclBlock): Section {
  const fields = [...attributesOf(block)].map(([key, { name, value }]): [string, Field] => [
    key,
    { value: plainValue(value) as FieldValue, at: spanning(name, value) },
  ]);
  return { at: headerOf(block), fields: Object.fromEntries(fields) };
}

function plainValue(value: AclValue): unknown {
  if (value.kind === "list") return value.items.map(plainValue);
  return "value" in value ? value.value : undefined;
}
