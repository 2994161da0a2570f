import { badValue, type Fault } from "../../schema/check.ts";
import {
  anything,
  boolean,
  type BooleanSchema,
  either,
  integer,
  list,
  type ListSchema,
  type NumberSchema,
  record,
  type RecordSchema,
  required,
  type Schema,
  text,
  type TextSchema,
} from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import type { Json } from "../../yaml/data.ts";
import { stringOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import type { DepSpec, FactorySpec } from "../protocol/registry.ts";
import { knownText, shownText } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";

/** One pair of kind and impl, as data. */
export interface KindInfo extends FactorySpec {
  readonly impl: string;
  readonly doc: string;
  readonly deps: readonly DepSpec[];
  readonly items?: readonly string[];
  /** Of a built-in kind. */
  readonly settings?: Schema;
  /** Of a kind that drydock.yaml declares. */
  readonly jsonSchema?: Json;
}

export function builtIn(pair: string, doc: string, settings: Schema, deps: readonly DepSpec[] = []): KindInfo {
  const [kind = "", impl = ""] = pair.split("/");
  return { kind, impl, doc, deps, settings, provides: kind };
}

export const closed = (fields: RecordSchema["fields"], rule?: Schema["rule"]): RecordSchema =>
  record("The settings of this kind.", fields, { rule });
export const open = (doc: string, fields: RecordSchema["fields"] = {}): RecordSchema =>
  record(doc, fields, { open: true });
export const NO_SETTINGS = record("This kind has no settings.", {});
export const IGNORED_SETTINGS = anything("This kind ignores its settings.");

export const needs = (name: string, type: string): DepSpec => ({ name, type, required: true });
export const needsMany = (name: string, type: string): DepSpec => ({ name, type, required: true, many: true });

export const CAPABILITY_DEPS: readonly DepSpec[] = [
  { name: "inference", type: "inference.Assembly" },
  { name: "router", type: "inference.Router" },
  { name: "tools", type: "tool.Assembly" },
  { name: "workspace", type: "workspace.Workspace" },
  { name: "sandbox", type: "sandbox.Runner" },
];

export const requiredText = (doc: string, options?: Partial<TextSchema>): TextSchema =>
  required(text(doc, { notEmpty: true, ...options }));
export const texts = (doc: string): ListSchema => list(doc, text());
export const count = (doc: string, options?: Partial<NumberSchema>): NumberSchema =>
  integer(doc, { min: 0, ...options });

const TRUE_WORDS = ["1", "t", "T", "true", "True", "TRUE"];
const FALSE_WORDS = ["0", "f", "F", "false", "False", "FALSE"];

/** A boolean that a variable can fill. */
export const lenientBoolean = (doc: string): BooleanSchema =>
  boolean(doc, { orText: [...TRUE_WORDS, ...FALSE_WORDS], default: false });

export function isLenientTrue(node: YamlNode | undefined): boolean {
  return valueOf(node) === true || TRUE_WORDS.includes(knownText(node) ?? "");
}

const NANOSECONDS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 };
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/g;
const DURATION = new RegExp(`^[-+]?(0|(${DURATION_PART.source})+)$`);

export function duration(doc: string, sign: "positive" | "not negative" | "any", fallback?: string): TextSchema {
  return text(doc, {
    role: "duration",
    default: fallback,
    form: { pattern: DURATION, expected: "a duration such as 30s, 1.5h or 1h30m, in ns, us, ms, s, m or h" },
    rule(node, name) {
      const written = stringOf(node)!;
      if (!DURATION.test(written)) return undefined;
      let size = 0;
      for (const [, amount, unit] of written.matchAll(DURATION_PART))
        size += Math.floor(Number(amount) * NANOSECONDS[unit!]!);
      const negative = size > 0 && written.startsWith("-");
      if (size > 2 ** 63) return badValue(`${name} must be shorter than 292 years.`, node);
      if (sign === "positive" && (negative || size === 0)) return badValue(`${name} must be longer than zero.`, node);
      return sign === "not negative" && negative ? badValue(`${name} must not be negative.`, node) : undefined;
    },
  });
}

export const SOURCE_FIELDS = {
  file: text("A path from the first layer's folder.", { role: "file" }),
  embed: text("A path from the embed folder of drydock.yaml.", { role: "embed" }),
};

/** Text, written in place or kept in a file. */
export function source(doc: string, inline: TextSchema = text()): Schema {
  const reference = record("The file that holds the text.", SOURCE_FIELDS, {
    rule: (node, name) =>
      sourceReference(node) ? undefined : badValue(`${name} must be text, {file: …} or {embed: …}.`, node),
  });
  return { ...either(doc, inline, reference), role: "source" };
}

/** A fault at each text that repeats an earlier one. `what` names them, such as `tier`. */
export function repeats(nodes: readonly (YamlNode | undefined)[], what: string, name: string): Fault[] {
  const seen = new Set<string>();
  return nodes.flatMap((node) => {
    const value = knownText(node);
    if (!value || seen.size < seen.add(value).size) return [];
    return error("duplicate", `The ${what} "${shownText(node)}" is used twice in ${name}. Change one.`, node);
  });
}
