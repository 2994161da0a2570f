import { oncePer } from "../collections/memo.ts";
import { type Diagnostic, error, type Place } from "../text/diagnostic.ts";
import { suggesting } from "../text/suggest.ts";
import {
  contentSpan,
  isNull,
  type MapNode,
  pairOf,
  type ScalarNode,
  Timestamp,
  valueOf,
  type YamlNode,
} from "../yaml/node.ts";
import {
  childSchema,
  kindOfSchema,
  type ListSchema,
  type NumberSchema,
  type RecordSchema,
  type Schema,
  type TextSchema,
} from "./schema.ts";

/** A diagnostic whose code is `unknown-field`, `missing-field`, `wrong-type` or `bad-value` until its format renames it. */
export type Fault = Diagnostic;

export interface CheckOptions {
  /** Turns a fault's kind into the format's code. */
  readonly code: (kind: string) => string;
  /** How messages call the value, such as `settings`. Without it, fields go by their bare names. */
  readonly name?: string;
  /** Where a missing field of the value is reported: usually its key. Default: the file. */
  readonly owner?: Place;
  /** Lets a format decide a scalar itself, as for one whose value is not known yet. `undefined` leaves it to the schema. */
  readonly override?: (node: ScalarNode, schema: Schema, name: string) => readonly Fault[] | undefined;
}

/** Every way in which a value departs from its schema. Messages name fields and keys, and never repeat a value. */
export function checkSchema(node: YamlNode, schema: Schema, options: CheckOptions): Diagnostic[] {
  const checker = new Checker(options.override);
  checker.check(node, schema, options.name ?? "", options.owner ?? { file: node.file });
  return checker.faults.map((fault) => ({ ...fault, code: options.code(fault.code) }));
}

/** For a schema's `rule`. */
export function badValue(message: string, at: Place): Fault {
  return error("bad-value", message, at);
}

/** `name` is how messages call the value that lacks the field. */
export function missingField(field: string, name: string, at: Place): Fault {
  return error("missing-field", `The required field "${field}" is missing${name && ` from ${name}`}.`, at);
}

const requiredFields = oncePer(({ fields }: RecordSchema) =>
  Object.keys(fields).filter((name) => fields[name]!.required),
);

class Checker {
  readonly faults: Fault[] = [];
  private readonly override: CheckOptions["override"];

  constructor(override: CheckOptions["override"]) {
    this.override = override;
  }

  check(node: YamlNode, schema: Schema, name: string, owner: Place): void {
    const decided = node.kind === "scalar" ? this.override?.(node, schema, name) : undefined;
    if (decided) return void this.faults.push(...decided);
    if (!this.hasShape(node, schema, name, owner)) {
      const quote = schema.type === "text" && node.kind === "scalar" && node.value !== null ? " Put it in quotes." : "";
      this.faults.push(
        error(
          "wrong-type",
          `${called(name)} must be ${describeType(schema)}, not ${describeNode(node)}.${quote}`,
          node,
        ),
      );
    } else if (schema.rule) {
      const found = schema.rule(node, name);
      if (found) for (const fault of [found].flat()) this.faults.push(fault);
    }
  }

  /** Reports what is wrong inside a value of the right shape. */
  private hasShape(node: YamlNode, schema: Schema, name: string, owner: Place): boolean {
    const value = valueOf(node);
    switch (schema.type) {
      case "any":
        return true;
      case "boolean":
        return typeof value === "boolean" || (typeof value === "string" && schema.orText?.includes(value) === true);
      case "text":
        if (typeof value === "string") this.checkText(value, node, schema, name);
        return typeof value === "string";
      case "integer":
      case "number":
        return this.isNumber(node, schema, name);
      case "list":
        if (node.kind === "list") this.checkItems(node.items, node, schema, name);
        return node.kind === "list";
      case "map":
        for (const { name: key, key: at, value: child } of node.kind === "map" ? node.pairs : []) {
          if (schema.key) this.checkText(key, at, schema.key, below(name, key));
          this.check(child, schema.value, below(name, key), at);
        }
        return node.kind === "map";
      case "record":
        if (node.kind === "map") this.checkFields(node, schema, name, owner);
        return node.kind === "map";
      case "either": {
        const option = schema.options.find((each) => kindOfSchema(each) === node.kind);
        if (option) this.check(node, option, name, owner);
        return option !== undefined;
      }
    }
  }

  private checkText(value: string, node: YamlNode, schema: TextSchema, name: string): void {
    if (schema.notBlank ? value.trim() === "" : schema.notEmpty && value === "") {
      this.faults.push(badValue(`${called(name)} must not be ${schema.notBlank ? "blank" : "empty"}.`, node));
    } else if (schema.choices && !schema.choices.includes(value)) {
      const choices = schema.choices.map((each) => `"${each}"`).join(", ");
      this.faults.push(
        suggesting(badValue(`${called(name)} must be one of ${choices}.`, contentSpan(node)), value, schema.choices),
      );
    } else if (schema.form && !schema.form.pattern.test(value)) {
      this.faults.push(badValue(`${called(name)} must be ${schema.form.expected}.`, node));
    }
  }

  private isNumber(
    node: YamlNode,
    { type, min = -Infinity, max = Infinity, orText }: NumberSchema,
    name: string,
  ): boolean {
    const value = valueOf(node);
    const numeric =
      typeof value === "number" ||
      typeof value === "bigint" ||
      (orText && typeof value === "string" && /^[-+]?\d+$/.test(value));
    if (!numeric || (type === "integer" && !Number.isInteger(Number(value)))) return false;
    if (Number(value) < min || Number(value) > max) {
      const range =
        max === Infinity
          ? `at least ${min}`
          : min === -Infinity
            ? `at most ${max}`
            : min === max
              ? `${min}`
              : `from ${min} to ${max}`;
      this.faults.push(badValue(`${called(name)} must be ${range}.`, node));
    }
    return true;
  }

  private checkItems(
    items: readonly YamlNode[],
    node: YamlNode,
    { item, min = 0, max = Infinity }: ListSchema,
    name: string,
  ): void {
    if (items.length < min)
      this.faults.push(badValue(`${called(name)} needs at least ${min} item${min === 1 ? "" : "s"}.`, node));
    if (items.length > max) this.faults.push(badValue(`${called(name)} can hold at most ${max} items.`, items[max]!));
    items.forEach((each, index) => this.check(each, item, `${name}[${index}]`, each));
  }

  private checkFields(node: MapNode, schema: RecordSchema, name: string, owner: Place): void {
    for (const pair of node.pairs) {
      const field = childSchema(schema, pair.name);
      if (field && (field.notNull || !isNull(pair.value)))
        this.check(pair.value, field, below(name, pair.name), pair.key);
      if (field || schema.open) continue;
      const fault = error(
        "unknown-field",
        `Unknown field "${pair.name}"${name && ` in ${name}`}.`,
        contentSpan(pair.key),
      );
      this.faults.push(suggesting(fault, pair.name, Object.keys(schema.fields)));
    }
    for (const field of requiredFields(schema)) {
      const value = pairOf(node, field)?.value;
      if (schema.fields[field]!.notNull ? value : !isNull(value)) continue;
      this.faults.push(missingField(field, name, owner));
    }
  }
}

function below(name: string, key: string): string {
  return name === "" ? key : `${name}.${key}`;
}

function called(name: string): string {
  return name === "" ? "The document" : name;
}

const TYPE_NAMES = {
  text: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  list: "a list",
  map: "a map",
  record: "a map",
  any: "any value",
};

function describeType(schema: Schema): string {
  return schema.type === "either" ? schema.options.map(describeType).join(" or ") : TYPE_NAMES[schema.type];
}

export function describeNode(node: YamlNode): string {
  if (node.kind !== "scalar") return `a ${node.kind}`;
  if (node.value === null) return "null";
  if (node.value instanceof Timestamp) return "a date";
  return typeof node.value === "string" ? "text" : typeof node.value === "boolean" ? "a boolean" : "a number";
}
