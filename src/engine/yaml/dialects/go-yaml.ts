import { decodeUtf8 } from "../../text/utf8.ts";
import {
  type Dialect,
  fittingTag,
  INFINITY_WORDS,
  NAN_WORDS,
  NEGATIVE_INFINITY_WORDS,
  NULL_WORDS,
  parseInteger,
  Refusal,
  spellings,
  startsLikeNumber,
  tagMismatch,
  UNPRINTABLE,
} from "../dialect.ts";
import type { ScalarValue } from "../node.ts";

const WORDS = spellings(
  ["y Y yes Yes YES on On ON true True TRUE", true],
  ["n N no No NO off Off OFF false False FALSE", false],
  [NULL_WORDS, null],
  [
    `${INFINITY_WORDS} ${NEGATIVE_INFINITY_WORDS} ${NAN_WORDS}`,
    new Refusal("JSON has no infinite or undefined number, so FlowCraft cannot read this. Quote it if it is text."),
  ],
);
const LONGEST_WORD = 5;
const SMALL_DECIMAL = /^[1-9]\d{0,14}$/;
const INTEGER = /^[-+]?(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

function plain(text: string): ScalarValue | Refusal {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!startsLikeNumber(text)) return text;
  if (SMALL_DECIMAL.test(text)) return Number(text);
  const digits = text.replaceAll("_", "");
  if (INTEGER.test(digits)) {
    const integer = parseInteger(digits);
    if (integer >= -(2n ** 63n) && integer < 2n ** 64n) return Number(integer);
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

function decodeBinary(text: string): string | Refusal {
  try {
    return decodeUtf8(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))) ?? tagMismatch("!!binary");
  } catch {
    return tagMismatch("!!binary");
  }
}

/** FlowCraft's reader: go-yaml v2, whose result then passes through JSON. */
export const GO_YAML: Dialect = {
  plain,
  tagged(tag, text) {
    if (tag === "!!binary") return decodeBinary(text);
    return ["!!null", "!!bool", "!!int", "!!float"].includes(tag) ? fittingTag(tag, plain(text), text) : text;
  },
  allowsCollectionTag: () => true,
  keyName: (key) => (key === null ? new Refusal("A key cannot be null. Quote it if it is text.") : String(key)),
  writeNumber: String,
  typedKeys: false,
  mergeKey: "adds",
  duplicateKeys: "error",
  forbiddenCharacter: UNPRINTABLE,
  libyamlScanner: true,
  redefinedAnchors: true,
  separatingTabs: true,
  escapedSurrogates: false,
  onlyVersion: "1.1",
  braceMeansJson: true,
};
