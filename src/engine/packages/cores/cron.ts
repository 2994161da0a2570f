// The expressions that croniter, Demiurge's scheduler, accepts. JavaScript's cron libraries each accept another set.

interface Field {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** Names for the values, from `min` up. */
  readonly words?: readonly string[];
}

const NAMES = ["@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually"];
const DAY: Field = { name: "day", min: 1, max: 31 };
const WEEKDAY: Field = { name: "weekday", min: 0, max: 6, words: "sun mon tue wed thu fri sat".split(" ") };
const FIELDS: readonly Field[] = [
  { name: "minute", min: 0, max: 59 },
  { name: "hour", min: 0, max: 23 },
  DAY,
  { name: "month", min: 1, max: 12, words: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  WEEKDAY,
  { name: "second", min: 0, max: 59 },
  { name: "year", min: 1970, max: 2099 },
];

/** What is wrong with an expression, if anything. Never repeats it. */
export function cronFault(expression: string): string | undefined {
  const written = expression.toLowerCase().trim();
  if (written.startsWith("@")) return NAMES.includes(written) ? undefined : `the names are ${NAMES.join(", ")}`;
  const parts = written.split(/\s+/);
  if (parts.length < 5 || parts.length > 7) return "it needs 5, 6 or 7 fields, starting with the minute";
  const sundayMayBeSeven = parts.length === 5;
  const wrong = FIELDS.slice(0, parts.length)
    .map((field) => (field === WEEKDAY && sundayMayBeSeven ? { ...field, max: 7 } : field))
    .find((field, index) => !isField(parts[index]!, field));
  return wrong && `the ${wrong.name} takes *, values from ${wrong.min} to ${wrong.max}, ranges and steps`;
}

function isField(text: string, field: Field): boolean {
  const items = text.split(",");
  if (field.name === DAY.name) {
    const nearestWorkday = /^(\d+)w$|^w(\d+)$/.exec(text);
    if (nearestWorkday) return isValue(nearestWorkday[1] ?? nearestWorkday[2]!, field);
  } else if (field.name !== WEEKDAY.name) return items.every((item) => isItem(item, field));
  else if (items.every((item) => isNthWeekday(item, field))) return true;
  return text === "?" || items.every((item) => isItem(item, field));
}

function isItem(item: string, field: Field): boolean {
  const match = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d*)?$/.exec(item);
  if (!match) return false;
  const [, from, to] = match;
  if (from === undefined || (field === DAY && item === "l")) return true;
  return isValue(from, field) && (to === undefined || isValue(to, field) || (field === DAY && to === "l"));
}

function isNthWeekday(item: string, field: Field): boolean {
  const match = /^(\w+)#[1-5]$|^l(\d)$/.exec(item);
  return match !== null && isValue(match[1] ?? match[2]!, field);
}

function isValue(text: string, { min, max, words }: Field): boolean {
  return /^\d+$/.test(text) ? Number(text) >= min && Number(text) <= max : words?.includes(text) === true;
}
