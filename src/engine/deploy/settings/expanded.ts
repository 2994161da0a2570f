import type { Span } from "../../text/span.ts";
import type { Json } from "../../yaml/data.ts";
import { type ScalarNode, stringOf, type YamlNode } from "../../yaml/node.ts";
import type { Secret } from "../protocol/secret.ts";

/** A text that expansion changed. Its `value` is the real outcome, and its span is where it was written. */
export interface ExpandedScalar extends ScalarNode {
  readonly expansion: Expansion;
}

export interface Expansion {
  readonly written: string;
  /** The outcome with `<env:NAME>` for each variable: the only form that a message may hold. */
  readonly masked: string;
  /** False if a variable is unset or a reference failed. Checks of the value are then skipped. */
  readonly known: boolean;
  readonly secret: Secret | undefined;
  readonly steps: readonly ExpansionStep[];
}

export interface ExpansionStep {
  /** The reference as written. */
  readonly reference: string;
  /** `~` counts as `home`, and an escaped reference as `escape`. */
  readonly scheme: string;
  readonly text: string | undefined;
  readonly variable: string | undefined;
  readonly at: Span;
}

export type SettingsValue =
  | Exclude<Json, object>
  | Secret
  | readonly SettingsValue[]
  | { readonly [key: string]: SettingsValue };

export function maskOf(variable: string): string {
  return `<env:${variable}>`;
}

export function expansionOf(node: YamlNode | undefined): Expansion | undefined {
  return (node as Partial<ExpandedScalar> | undefined)?.expansion;
}

/** Whether the value cannot be judged now: a secret, or a text that did not expand. */
export function isOpaque(node: YamlNode | undefined): boolean {
  const expansion = expansionOf(node);
  return expansion !== undefined && (!expansion.known || expansion.secret !== undefined);
}

/** The real text, for checks. */
export function knownText(node: YamlNode | undefined): string | undefined {
  return isOpaque(node) ? undefined : stringOf(node);
}

/** The text for messages and views. */
export function shownText(node: YamlNode | undefined): string {
  return expansionOf(node)?.masked ?? stringOf(node) ?? "";
}

/** Plain data, in which `leaf` decides what each scalar becomes. */
export function plainData<Leaf>(node: YamlNode, leaf: (node: ScalarNode) => Leaf): PlainData<Leaf> {
  if (node.kind === "scalar") return leaf(node);
  if (node.kind === "list") return node.items.map((item) => plainData(item, leaf));
  return Object.fromEntries(node.pairs.map(({ name, value }) => [name, plainData(value, leaf)]));
}

type PlainData<Leaf> = Leaf | readonly PlainData<Leaf>[] | { readonly [key: string]: PlainData<Leaf> };

/** FlowCraft's reader passes through JSON, so it has no other scalars. */
export function jsonScalar(node: ScalarNode): Exclude<Json, object> {
  return node.value as Exclude<Json, object>;
}

export function settingsValue(node: YamlNode): SettingsValue {
  return plainData(node, (scalar) => expansionOf(scalar)?.secret ?? jsonScalar(scalar));
}

/** The texts below a node that expansion changed. */
export function expandedScalars(node: YamlNode | undefined, found: ExpandedScalar[] = []): ExpandedScalar[] {
  if (expansionOf(node)) found.push(node as ExpandedScalar);
  else if (node?.kind === "map") for (const { value } of node.pairs) expandedScalars(value, found);
  else if (node?.kind === "list") for (const item of node.items) expandedScalars(item, found);
  return found;
}
