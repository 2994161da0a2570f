import { trimmed } from "../../text/edit.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { fieldOf, itemsOf, type ScalarNode, stringOf, type YamlNode } from "../../yaml/node.ts";

export type Area =
  | "resource"
  | "agent"
  | "dependency"
  | "order"
  | "setting"
  | "pipeline"
  | "package"
  | "capability"
  | "identity"
  | "field"
  | "file"
  | "need";

/** One thing that is true of a document, however it is written. Two versions are compared by their facts. */
export interface Fact {
  readonly area: Area;
  /** Unique within its area. */
  readonly label: string;
  readonly value: string;
  /** The value is compared, and never shown. */
  readonly secret?: boolean;
  /** A fact that comes and goes with another is told only when that one stays. */
  readonly partOf?: Fact;
  readonly at?: Span;
}

/** A fact that is new has no `before`, and one that is gone no `after`. */
export interface Difference {
  readonly area: Area;
  readonly label: string;
  readonly before?: string;
  readonly after?: string;
  /** The area and the label of the fact that this one is part of, as `resource:NAME`. */
  readonly owner?: string;
  /** In the later version. */
  readonly at?: Span;
}

const HIDDEN = "(secret)";
/** How much of a long value is kept on either side of where it differs. */
const CONTEXT = 60;
const MAX_SHOWN = 400;

const keyOf = ({ area, label }: Fact): string => `${area}:${label}`;

function byKey(facts: readonly Fact[]): Map<string, Fact> {
  const known = new Map<string, Fact>();
  for (const fact of facts) known.set(keyOf(fact), fact);
  return known;
}

/**
 * `blanked` gives the facts of a version without its secrets, if it has any: a value that is not the same there is
 * hidden. It is asked only when there is something to show.
 */
export function compareFacts(
  before: readonly Fact[],
  after: readonly Fact[],
  blanked?: (side: 0 | 1) => readonly Fact[] | undefined,
): Difference[] {
  const [old, next] = [byKey(before), byKey(after)];
  const differing: [key: string, fact: Fact][] = [];
  next.forEach((fact, key) => old.get(key)?.value === fact.value || differing.push([key, fact]));
  old.forEach((fact, key) => next.has(key) || differing.push([key, fact]));
  const told = differing.filter(([, { partOf }]) => !partOf || (old.has(keyOf(partOf)) && next.has(keyOf(partOf))));
  if (told.length === 0) return [];

  const reader = (facts: Map<string, Fact>, side: 0 | 1): ((key: string) => string | undefined) => {
    const without = blanked?.(side);
    const safe = without ? byKey(without) : facts;
    return (key) => {
      const fact = facts.get(key);
      return fact && (fact.secret || safe.get(key)?.value !== fact.value ? HIDDEN : fact.value);
    };
  };
  const [shownBefore, shownAfter] = [reader(old, 0), reader(next, 1)];
  return told.map(([key, { area, label, partOf }]) => ({
    area,
    label,
    owner: partOf && keyOf(partOf),
    ...excerpts(shownBefore(key), shownAfter(key)),
    at: next.get(key)?.at,
  }));
}

function excerpts(before: string | undefined, after: string | undefined): Pick<Difference, "before" | "after"> {
  const { start, end } = trimmed(before ?? "", { start: 0, end: before?.length ?? 0, text: after ?? "" });
  const sharedTail = (before?.length ?? 0) - end;
  const excerpt = (text: string | undefined): string | undefined => {
    if (text === undefined || text.length <= 3 * CONTEXT) return text;
    const from = Math.max(start - CONTEXT, 0);
    const to = Math.min(text.length - sharedTail + CONTEXT, from + MAX_SHOWN);
    return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
  };
  return { before: excerpt(before), after: excerpt(after) };
}

export type ScalarReading = (node: ScalarNode) => Pick<Fact, "value" | "secret">;

/** Text that could be taken for another type is quoted, so that `"1"` and `1` differ. */
export function spellValue(value: unknown): string {
  return typeof value === "string" && /^$|^\s|\s$|^[-+.]?\d|^(true|false|null)$|[\n",[\]]/.test(value)
    ? JSON.stringify(value)
    : String(value);
}

const asWritten: ScalarReading = ({ value }) => ({ value: spellValue(value) });

/** A fact for each scalar, list of scalars and empty collection. Items that have an `id` or a `name` go by it. */
export function leafFacts(
  node: YamlNode | undefined,
  base: Pick<Fact, "area" | "label" | "partOf">,
  read = asWritten,
): Fact[] {
  const { area, partOf } = base;
  const facts: Fact[] = [];
  const visit = (each: YamlNode, label: string): void => {
    const add = ({ value, secret }: Pick<Fact, "value" | "secret">): number =>
      facts.push({ area, label, value, secret, partOf, at: spanOf(each) });
    if (each.kind === "scalar") add(read(each));
    else if (each.kind === "map" && each.pairs.length === 0) add({ value: "{}" });
    else if (each.kind === "map")
      for (const { name, value } of each.pairs)
        visit(value, label === "" || label.endsWith(" ") ? label + name : `${label}.${name}`);
    else if (each.items.every((item) => item.kind === "scalar")) {
      const items = each.items.map(read);
      add({ value: `[${items.map(({ value }) => value).join(", ")}]`, secret: items.some(({ secret }) => secret) });
    } else {
      const names = itemsOf(each).map((item) => stringOf(fieldOf(item, "id") ?? fieldOf(item, "name")));
      const named = new Set(names).size === names.length && !names.includes(undefined);
      if (named && names.length > 1) add({ value: `[${names.join(", ")}]` });
      each.items.forEach((item, index) => visit(item, `${label}[${named ? names[index] : index}]`));
    }
  };
  if (node) visit(node, base.label);
  return facts;
}
