import type { Schema } from "../../schema/schema.ts";
import type { Data } from "../../yaml/data.ts";

// A snippet is data with holes in it, so that the one YAML writer lays it out. Holes are private-use characters.

const [TEXT, BARE, CLOSE] = ["\uE000", "\uE001", "\uE002"];

/** A place to type text, with a word that it holds at first. */
export const hole = (initial = ""): string => TEXT + initial + CLOSE;

/** A place to type anything, which JSON does not quote. */
export const BARE_HOLE = BARE + CLOSE;

const OPEN_MAP: Data = { [BARE_HOLE]: BARE_HOLE };

/** The least that a value needs, with holes for what only the author knows. */
export function skeletonOf(schema: Schema): Data {
  if (schema.role === "graph") return { file: hole() };
  switch (schema.type) {
    case "text":
      return hole();
    case "integer":
      return schema.required && Number.isInteger(schema.default) ? BigInt(schema.default as number) : BARE_HOLE;
    case "list":
      return [skeletonOf(schema.item)];
    case "record":
    case "map":
      return requiredOf(schema) ?? OPEN_MAP;
    case "either":
      return skeletonOf(schema.options[0]!);
    default:
      return schema.role === "settings" || schema.role === "runtime" ? OPEN_MAP : BARE_HOLE;
  }
}

/** Nothing if no field is required. */
export function requiredOf(schema: Schema | undefined): Record<string, Data> | undefined {
  const fields = Object.entries(schema?.type === "record" ? schema.fields : {}).filter(([, field]) => field.required);
  return fields.length === 0 ? undefined : Object.fromEntries(fields.map(([name, field]) => [name, skeletonOf(field)]));
}

const QUOTED_BARE = new RegExp(`"?${BARE_HOLE}"?(: "?${BARE_HOLE}"?)?`, "g");
const HOLE = new RegExp(`${TEXT}(.*?)${CLOSE}`, "g");

/** Written text in the editor's snippet syntax. All but its holes stays text. */
export function toSnippet(written: string): string {
  const text = written.replace(/[$}\\]/g, "\\$&").replace(QUOTED_BARE, hole());
  const last = text.lastIndexOf(TEXT);
  let count = 0;
  return text.replace(HOLE, (_, initial: string, index: number) =>
    initial === "" && index === last ? "${0}" : `\${${++count}${initial && `:${initial}`}}`,
  );
}

/** Whether the cursor lands in an empty hole, where completion can go on. */
export function startsEmpty(written: string): boolean {
  const first = written.search(new RegExp(`[${TEXT}${BARE}]`));
  return first >= 0 && written[first + 1] === CLOSE;
}
