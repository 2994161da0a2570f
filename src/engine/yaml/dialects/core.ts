import {
  type Dialect,
  fittingTag,
  INFINITY_WORDS,
  NAN_WORDS,
  NEGATIVE_INFINITY_WORDS,
  NULL_WORDS,
  Refusal,
  spellings,
  startsLikeNumber,
  tagMismatch,
  UNKNOWN_TAG,
} from "../dialect.ts";
import type { ScalarValue } from "../node.ts";

const WORDS = spellings(
  ["true True TRUE", true],
  ["false False FALSE", false],
  [NULL_WORDS, null],
  [INFINITY_WORDS, Infinity],
  [NEGATIVE_INFINITY_WORDS, -Infinity],
  [NAN_WORDS, NaN],
);
const NUMBER = /^(0o[0-7]+|0x[\da-fA-F]+|[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$/;

/** Tags whose text is checked but not decoded. */
const TEXT_TAGS = new Map([
  ["!", /^/],
  ["!!str", /^/],
  ["!!binary", /^[\s\dA-Za-z+/]*(=\s*){0,2}$/],
  ["!!timestamp", /^\d{4}-\d\d?-\d\d?(([Tt]|\s+)\d\d?:\d\d:\d\d(\.\d*)?\s*(Z|[-+]\d\d?(:\d\d)?)?)?$/],
]);
const COLLECTION_TAGS = { list: ["!", "!!seq", "!!omap", "!!pairs"], map: ["!", "!!map", "!!set"] };

function plain(text: string): ScalarValue | Refusal {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  return startsLikeNumber(text) && NUMBER.test(text) ? Number(text) : text;
}

/** YAML 1.2 with the core schema, as zigai reads it. drydock.yaml is written in it too. */
export const CORE_YAML: Dialect = {
  plain,
  tagged(tag, text) {
    const pattern = TEXT_TAGS.get(tag);
    if (pattern) return pattern.test(text) ? text : tagMismatch(tag);
    return ["!!null", "!!bool", "!!int", "!!float"].includes(tag) ? fittingTag(tag, plain(text), text) : UNKNOWN_TAG;
  },
  allowsCollectionTag: (tag, kind) => COLLECTION_TAGS[kind].includes(tag),
  keyName: (key) => (typeof key === "string" ? key : new Refusal("A key must be text. Put it in quotes.")),
  writeNumber: (value) => String(value).replace("Infinity", ".inf").replace("NaN", ".nan"),
  typedKeys: false,
  mergeKey: "none",
  duplicateKeys: "error",
  forbiddenCharacter: /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]/,
  libyamlScanner: false,
  redefinedAnchors: true,
  separatingTabs: true,
  escapedSurrogates: false,
  braceMeansJson: false,
};
