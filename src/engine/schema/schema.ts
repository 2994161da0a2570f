import type { Json } from "../yaml/data.ts";
import type { YamlNode } from "../yaml/node.ts";
import type { Fault } from "./check.ts";

// A schema is plain data but for `rule`. It drives the checks, completion, hover, forms and the emitted JSON Schemas.

interface Described {
  /** One line for hovers and forms. */
  readonly doc?: string;
  /** As a field of a record: it must be there and not null. */
  readonly required?: boolean;
  /** As a field of a record: null is a value of the wrong type, not an absent one. */
  readonly notNull?: boolean;
  /** Shown in forms and hovers; never filled in. */
  readonly default?: Json;
  /** What the value names or holds, such as `resource`, `file` or `cron`. The editor completes and links by it. */
  readonly role?: string;
  /** A further check, run only if the value has the right shape. `name` is how messages call the value. */
  readonly rule?: (node: YamlNode, name: string) => Fault | readonly Fault[] | undefined;
}

export interface TextSchema extends Described {
  readonly type: "text";
  readonly choices?: readonly string[];
  readonly notEmpty?: boolean;
  /** Not empty, and not only white space. */
  readonly notBlank?: boolean;
  /** `expected` completes "… must be". */
  readonly form?: { readonly pattern: RegExp; readonly expected: string };
  /** Never shown, and blanked in links. */
  readonly secret?: boolean;
}

export interface NumberSchema extends Described {
  readonly type: "integer" | "number";
  readonly min?: number;
  readonly max?: number;
  /** Also accepts a whole number in quotes, such as "12" or "-3". */
  readonly orText?: boolean;
}

export interface BooleanSchema extends Described {
  readonly type: "boolean";
  /** Spellings that are also accepted as text. */
  readonly orText?: readonly string[];
}

export interface ListSchema extends Described {
  readonly type: "list";
  readonly item: Schema;
  readonly min?: number;
  readonly max?: number;
}

/** A map from names of the author's choosing. */
export interface MapSchema extends Described {
  readonly type: "map";
  readonly key?: TextSchema;
  readonly value: Schema;
}

/** A map with known fields. A null field is an absent one. */
export interface RecordSchema extends Described {
  readonly type: "record";
  readonly fields: Readonly<Record<string, Schema>>;
  /** Other fields pass unchecked. */
  readonly open?: boolean;
}

/** The first option of the value's own kind (scalar, list or map) applies. */
export interface EitherSchema extends Described {
  readonly type: "either";
  readonly options: readonly Schema[];
}

export interface AnySchema extends Described {
  readonly type: "any";
}

export type Schema =
  | TextSchema
  | NumberSchema
  | BooleanSchema
  | ListSchema
  | MapSchema
  | RecordSchema
  | EitherSchema
  | AnySchema;

type Options<S extends Schema> = Partial<Omit<S, "type" | "doc">>;

export const text = (doc?: string, options?: Options<TextSchema>): TextSchema => ({ type: "text", doc, ...options });
export const choice = (doc: string, choices: readonly string[], options?: Options<TextSchema>): TextSchema =>
  text(doc, { choices, ...options });
export const integer = (doc?: string, options?: Options<NumberSchema>): NumberSchema => ({
  type: "integer",
  doc,
  ...options,
});
export const number = (doc?: string, options?: Options<NumberSchema>): NumberSchema => ({
  type: "number",
  doc,
  ...options,
});
export const boolean = (doc?: string, options?: Options<BooleanSchema>): BooleanSchema => ({
  type: "boolean",
  doc,
  ...options,
});
export const anything = (doc?: string, options?: Options<AnySchema>): AnySchema => ({ type: "any", doc, ...options });
export const list = (doc: string | undefined, item: Schema, options?: Options<ListSchema>): ListSchema => ({
  type: "list",
  doc,
  item,
  ...options,
});
export const map = (doc: string | undefined, value: Schema, options?: Options<MapSchema>): MapSchema => ({
  type: "map",
  doc,
  value,
  ...options,
});
export const record = (
  doc: string | undefined,
  fields: RecordSchema["fields"],
  options?: Options<RecordSchema>,
): RecordSchema => ({ type: "record", doc, fields, ...options });
export const either = (doc: string | undefined, ...options: readonly Schema[]): EitherSchema => ({
  type: "either",
  doc,
  options,
});
export const required = <S extends Schema>(schema: S): S => ({ ...schema, required: true });

/** The schema of a field, a map's value or a list's item. */
export function childSchema(schema: Schema | undefined, step: string | number): Schema | undefined {
  switch (schema?.type) {
    case "list":
      return typeof step === "number" ? schema.item : undefined;
    case "map":
      return typeof step === "string" ? schema.value : undefined;
    case "record":
      return Object.hasOwn(schema.fields, step) ? schema.fields[step] : undefined;
    case "either":
      return schema.options.map((option) => childSchema(option, step)).find(Boolean);
    default:
      return undefined;
  }
}

export function kindOfSchema(schema: Schema): YamlNode["kind"] {
  if (schema.type === "list") return "list";
  return schema.type === "map" || schema.type === "record" ? "map" : "scalar";
}
