import type { ScalarValue } from "./node.ts";

/** Why a dialect does not accept a scalar. The reason never repeats it, since it may be a secret. */
export class Refusal {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** How one real YAML reader differs from the others. The grammar is shared; all else is in this table. */
export interface Dialect {
  /** The value of an unquoted scalar. */
  plain(text: string): ScalarValue | Refusal;
  /** The value of a scalar with a tag, which is given in its short form: `!!int`, `!local`, or `!` alone. */
  tagged(tag: string, text: string): ScalarValue | Refusal;
  allowsCollectionTag(tag: string, kind: "list" | "map"): boolean;
  keyName(key: ScalarValue): string | Refusal;
  /** Unquoted text that reads back as this number. */
  writeNumber(value: number): string;
  /** Whether `1` and `"1"` are two keys. */
  readonly typedKeys: boolean;
  /** What `<<` does: nothing, add keys that must be new, or supply keys that the map's own override. */
  readonly mergeKey: "none" | "adds" | "defaults";
  readonly duplicateKeys: "error" | "last-wins";
  readonly forbiddenCharacter: RegExp;
  /** The habits of readers derived from libyaml: plain anchor names, and no `?` in unquoted text inside brackets. */
  readonly libyamlScanner: boolean;
  readonly redefinedAnchors: boolean;
  readonly separatingTabs: boolean;
  readonly escapedSurrogates: boolean;
  /** The only version that a `%YAML` line may name, if the reader cares. */
  readonly onlyVersion?: string;
  /** Whether text that opens with `{` must be strict JSON. */
  readonly braceMeansJson: boolean;
}

/** A table from each spelling, given as space-separated words, to its value. */
export function spellings(
  ...rows: readonly [words: string, value: ScalarValue | Refusal][]
): Map<string, ScalarValue | Refusal> {
  return new Map(rows.flatMap(([words, value]) => words.split(" ").map((word) => [word, value])));
}

export const NULL_WORDS = " ~ null Null NULL";
export const INFINITY_WORDS = ".inf .Inf .INF +.inf +.Inf +.INF";
export const NEGATIVE_INFINITY_WORDS = "-.inf -.Inf -.INF";
export const NAN_WORDS = ".nan .NaN .NAN";

/** Every number and date starts so, which spares most text the patterns. */
export function startsLikeNumber(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first >= 0x30 && first <= 0x39) || first === 0x2b || first === 0x2d || first === 0x2e;
}

/** An integer with an optional sign, in decimal, `0x`, `0o` or `0b`, or in octal after a leading zero. */
export function parseInteger(text: string): bigint {
  const magnitude = BigInt(text.replace(/^[-+]/, "").replace(/^0(?=\d)/, "0o"));
  return text.startsWith("-") ? -magnitude : magnitude;
}

/** The value if it has the type that `!!null`, `!!bool`, `!!int` or `!!float` asks for, where all numbers are doubles. */
export function fittingTag(tag: string, value: ScalarValue | Refusal, text: string): ScalarValue | Refusal {
  const fits =
    (tag === "!!null" && value === null) ||
    (tag === "!!bool" && typeof value === "boolean") ||
    (tag === "!!float" && typeof value === "number") ||
    (tag === "!!int" && Number.isInteger(value) && /^[-+]?(0[xX]\w+|[\d_oObB]+)$/.test(text));
  return fits ? value : tagMismatch(tag);
}

export function tagMismatch(tag: string): Refusal {
  return new Refusal(`This value does not fit the tag ${tag}.`);
}

export const UNKNOWN_TAG = new Refusal(
  "This tag is not supported. Remove it, or quote the value if the ! is part of it.",
);

/** The control characters that libyaml and PyYAML take only as escapes. Tabs and line breaks are not among them. */
export const UNPRINTABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
