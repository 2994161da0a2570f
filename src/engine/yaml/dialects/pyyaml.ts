import {
  type Dialect,
  INFINITY_WORDS,
  NAN_WORDS,
  NEGATIVE_INFINITY_WORDS,
  NULL_WORDS,
  parseInteger,
  Refusal,
  spellings,
  startsLikeNumber,
  tagMismatch,
  UNKNOWN_TAG,
  UNPRINTABLE,
} from "../dialect.ts";
import { type ScalarValue, Timestamp } from "../node.ts";

const WORDS = spellings(
  ["true True TRUE yes Yes YES on On ON", true],
  ["false False FALSE no No NO off Off OFF", false],
  [NULL_WORDS, null],
  [INFINITY_WORDS, Infinity],
  [NEGATIVE_INFINITY_WORDS, -Infinity],
  [NAN_WORDS, NaN],
  ["= <<", new Refusal("Demiurge cannot read an unquoted = or << as a value. Put it in quotes.")],
);
const INTEGER = /^[-+]?(0b[01_]+|0[0-7_]+|0|[1-9][\d_]*(:[0-5]?\d)*|0x[\da-fA-F_]+)$/;
const FLOAT = /^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;
const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const DATE_TIME =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|[-+]\d\d?(?::\d\d)?))?$/;

/** The sign and the base 60 places of a number; a number without a colon has one place. */
function placesOf(text: string): [sign: number, places: string[]] {
  return [text.startsWith("-") ? -1 : 1, text.replace(/^[-+]|_/g, "").split(":")];
}

function integer(text: string): bigint | Refusal {
  const [sign, [first = "", ...rest]] = placesOf(text);
  if (/^0[bx]$/.test(first)) return new Refusal("This number has no digits. Quote it if it is text.");
  return BigInt(sign) * rest.reduce((sum, place) => sum * 60n + BigInt(place), parseInteger(first));
}

function float(text: string): number {
  const [sign, places] = placesOf(text);
  // Summed from the last place, as PyYAML does, so that rounding agrees.
  return sign * places.reverse().reduce((sum, place, power) => sum + Number(place) * 60 ** power, 0);
}

function timestamp(text: string): Timestamp | Refusal | undefined {
  const match = DATE.exec(text) ?? DATE_TIME.exec(text);
  if (!match) return undefined;
  const [, year = "", month = "", day = "", hour, minute = "00", second = "00", fraction = "", zone] = match;
  const two = (digits: string | number): string => String(digits).padStart(2, "0");
  const date = `${year}-${two(month)}-${two(day)}`;
  const time = `${two(hour ?? 0)}:${minute}:${second}`;
  const [zoneHours = 0, zoneMinutes = 0] = (zone?.slice(1) ?? "").split(":").map(Number);
  const offset = zoneHours * 60 + zoneMinutes;
  const exists =
    new Date(`${date}T${time}Z`).toJSON()?.startsWith(`${date}T${time}`) && year !== "0000" && offset < 1440;
  if (!exists) return new Refusal("There is no such date or time. Quote it if it is text.");
  if (hour === undefined) return new Timestamp(date);
  const micros = fraction.slice(0, 6).padEnd(6, "0");
  const sign = zone?.startsWith("-") && offset > 0 ? "-" : "+";
  const zoneText = zone ? `${sign}${two(Math.floor(offset / 60))}:${two(offset % 60)}` : "";
  return new Timestamp(`${date} ${time}${Number(micros) ? `.${micros}` : ""}${zoneText}`);
}

function plain(text: string): ScalarValue | Refusal {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!startsLikeNumber(text)) return text;
  if (INTEGER.test(text)) return integer(text);
  return FLOAT.test(text) ? float(text) : (timestamp(text) ?? text);
}

function tagged(tag: string, text: string): ScalarValue | Refusal {
  const word = WORDS.get(text.toLowerCase());
  switch (tag) {
    case "!":
      return plain(text);
    case "!!str":
      return text;
    case "!!null":
      return null;
    case "!!bool":
      return typeof word === "boolean" ? word : tagMismatch(tag);
    case "!!int":
      return INTEGER.test(text) ? integer(text) : tagMismatch(tag);
    case "!!float":
      if (typeof word === "number") return word;
      return /^[-+]?\.?\d[\d_:.]*([eE][-+]?\d+)?$/.test(text) && !Number.isNaN(float(text))
        ? float(text)
        : tagMismatch(tag);
    case "!!timestamp":
      return timestamp(text) ?? tagMismatch(tag);
    default:
      return UNKNOWN_TAG;
  }
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const magnitude = Math.abs(value);
  if (magnitude < 1e-4 || magnitude >= 1e16) return value.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** What Python's `str` gives for the value. */
export function textForm(value: ScalarValue): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "number" ? floatText(value) : String(value);
}

/** Demiurge's reader: YAML 1.1 as PyYAML's safe loader has it. */
export const PYYAML: Dialect = {
  plain,
  tagged,
  allowsCollectionTag: (tag, kind) => tag === "!" || tag === (kind === "map" ? "!!map" : "!!seq"),
  keyName: textForm,
  writeNumber: (value) =>
    floatText(value)
      .replace(/inf|nan/, ".$&")
      .replace(/^(-?\d)e/, "$1.0e"),
  typedKeys: true,
  mergeKey: "defaults",
  duplicateKeys: "last-wins",
  forbiddenCharacter: UNPRINTABLE,
  libyamlScanner: true,
  redefinedAnchors: false,
  separatingTabs: false,
  escapedSurrogates: true,
  braceMeansJson: false,
};
