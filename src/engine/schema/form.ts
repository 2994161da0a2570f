import { bySeverity, type Diagnostic, isSpan } from "../text/diagnostic.ts";
import { describesSecret, holdsLiteral, isHarmlessWord, isSecretKey } from "../text/secret-words.ts";
import { type Span, spanOf, touches } from "../text/span.ts";
import type { Json } from "../yaml/data.ts";
import { isNull, itemsOf, type NodePath, pairsOf, type ScalarNode, stringOf, type YamlNode } from "../yaml/node.ts";
import { anything, childSchema, kindOfSchema, type Schema } from "./schema.ts";

/** One value as a form shows it. Plain data, which never holds a secret. */
export interface FormField {
  readonly label: string;
  readonly path: NodePath;
  /** That of the written value, where the schema has no opinion or the value is of another kind. */
  readonly type: Exclude<Schema["type"], "either" | "any">;
  /** A field of a record, an entry whose name is the author's, or an item of a list. */
  readonly place: "field" | "entry" | "item";
  readonly doc?: string;
  readonly choices?: readonly string[];
  readonly default?: Json;
  readonly role?: string;
  readonly required: boolean;
  /** What is typed here is masked. */
  readonly secret: boolean;
  /** A scalar as text. Absent if it is not set, or is `concealed`. */
  readonly value?: string;
  /** A secret literal stands here. */
  readonly concealed: boolean;
  /** Where the value is written. Absent if it is not. */
  readonly at?: Span;
  /** The worst diagnostic that lies on it and on none of its children. */
  readonly fault?: Pick<Diagnostic, "severity" | "message">;
  readonly children: readonly FormField[];
  /** Of a list: the item that would come next, not written yet. */
  readonly next?: FormField;
  /** Of a map that takes new names: what a new entry starts as. Without `blank`, the user chooses its type. */
  readonly entries?: { readonly blank?: Json };
}

export interface FormOptions {
  /** Where the value stands in its document. Every field's path starts with it. */
  readonly path?: NodePath;
  readonly label?: string;
  /** The value's key, on which its missing fields are reported. */
  readonly key?: Span;
  /** Any, of any file: those that lie on no field are passed over. */
  readonly diagnostics?: readonly Diagnostic[];
  /** Further secrets. A value is concealed; an entry whose key is one is left out. */
  readonly conceals?: (node: ScalarNode) => boolean;
}

interface Position extends Pick<FormField, "label" | "path" | "place"> {
  readonly key?: Span;
  /** The key, at or above this value, that makes it a secret. */
  readonly secretKey?: string;
}

const ANYTHING = anything();
const URL_CREDENTIALS = /:\/\/([^\s/@]+)@/;

/** The fields of a value, which need not be there nor fit its schema. */
export function formOf(schema: Schema, node: YamlNode | undefined, options: FormOptions = {}): FormField {
  const { path = [], label = String(path.at(-1) ?? ""), key } = options;
  return new FormBuilder(options).field(schema, node, { label, path, key, place: "field" });
}

class FormBuilder {
  private unclaimed: readonly Diagnostic[];
  private readonly conceals: (node: ScalarNode) => boolean;

  constructor({ diagnostics = [], conceals = () => false }: FormOptions) {
    this.unclaimed = diagnostics.toSorted((a, b) => bySeverity(a.severity, b.severity));
    this.conceals = conceals;
  }

  field(declared: Schema, written: YamlNode | undefined, position: Position): FormField {
    const { label, path, place, key } = position;
    const node = isNull(written) ? undefined : written;
    const schema = applicable(declared, node);
    const type = schema.type === "any" || schema.type === "either" ? typeOf(node) : schema.type;
    // A field that the schema knows is as secret as the schema says, whatever it is called.
    const goesByName = schema.type === "any" || place !== "field";
    const secretKey = goesByName ? (isSecretKey(label) ? label : position.secretKey) : undefined;
    const marked = declared.type === "text" && declared.secret === true;
    const text = node?.kind === "scalar" ? String(node.value) : undefined;
    const named = secretKey !== undefined && !describesSecret(label, text ?? "");
    const concealed =
      node?.kind === "scalar" &&
      (this.conceals(node) ||
        holdsLiteral(URL_CREDENTIALS.exec(text!)?.[1] ?? "") ||
        (holdsLiteral(text!) && (marked || (named && !isHarmlessWord(secretKey, text!)))));
    const below = { path, label, secretKey: marked ? label : secretKey };
    const children = type === "list" ? this.items(schema, node, below) : this.pairs(schema, node, below);
    const item = { path: [...path, children.length], label: `${label} ${children.length + 1}`, place: "item" as const };
    return {
      label,
      path,
      type,
      place,
      doc: declared.doc ?? schema.doc,
      choices: schema.type === "text" ? schema.choices : undefined,
      default: declared.default ?? schema.default,
      role: declared.role ?? schema.role,
      required: place === "field" && declared.required === true,
      secret: marked || concealed || (named && type === "text"),
      value: concealed ? undefined : text,
      concealed,
      at: written && spanOf(written),
      fault: this.claim(key, written),
      children,
      next:
        type === "list" ? this.field(childSchema(schema, 0) ?? ANYTHING, undefined, { ...below, ...item }) : undefined,
      entries: entriesOf(schema, type),
    };
  }

  private items(schema: Schema, node: YamlNode | undefined, parent: Omit<Position, "place">): FormField[] {
    const secretFlag = (item: YamlNode | undefined): string | undefined =>
      [/^--[\w-]+$/.exec(stringOf(item) ?? "")?.[0]].find((flag) => flag && isSecretKey(flag));
    return itemsOf(node).map((item, index, items) =>
      this.field(childSchema(schema, index) ?? ANYTHING, item, {
        secretKey: parent.secretKey ?? secretFlag(items[index - 1]),
        label: `${parent.label} ${index + 1}`,
        path: [...parent.path, index],
        place: "item",
      }),
    );
  }

  /** The known fields in the schema's order, so that none moves when it is set, and then whatever else is written. */
  private pairs(schema: Schema, node: YamlNode | undefined, parent: Omit<Position, "place">): FormField[] {
    const known = new Set(schema.type === "record" ? Object.keys(schema.fields) : []);
    const shown = pairsOf(node).filter(({ name, key }) => known.has(name) || !this.conceals(key));
    const written = new Map(shown.map((pair) => [pair.name, pair]));
    return [...new Set([...known, ...written.keys()])].map((name) =>
      this.field(childSchema(schema, name) ?? ANYTHING, written.get(name)?.value, {
        secretKey: parent.secretKey,
        label: name,
        path: [...parent.path, name],
        place: known.has(name) ? "field" : "entry",
        key: written.get(name)?.key,
      }),
    );
  }

  /** Children are built first, so a diagnostic goes to the innermost field that it lies on. */
  private claim(...spans: readonly (Span | undefined)[]): FormField["fault"] {
    const liesHere = ({ at }: Diagnostic): boolean =>
      isSpan(at) && spans.some((span) => span && touches(span, at.file, at.start) && at.end <= span.end);
    const worst = this.unclaimed.find(liesHere);
    if (worst) this.unclaimed = this.unclaimed.filter((each) => !liesHere(each));
    return worst && { severity: worst.severity, message: worst.message };
  }
}

/** A value of the wrong kind is shown as it is, so that it can be mended. */
function applicable(schema: Schema, node: YamlNode | undefined): Schema {
  const options = schema.type === "either" ? schema.options : [schema];
  const option = options.find((each) => !node || kindOfSchema(each) === node.kind) ?? ANYTHING;
  return option.type === "either" ? applicable(option, node) : option;
}

function typeOf(node: YamlNode | undefined): FormField["type"] {
  if (node?.kind !== "scalar") return node?.kind ?? "text";
  if (typeof node.value === "boolean") return "boolean";
  return typeof node.value === "number" || typeof node.value === "bigint" ? "number" : "text";
}

function entriesOf(schema: Schema, type: FormField["type"]): FormField["entries"] {
  if (schema.type === "map") return { blank: blankOf(schema.value) };
  return type === "map" || (schema.type === "record" && schema.open) ? {} : undefined;
}

function blankOf(schema: Schema): Json | undefined {
  if (schema.default !== undefined) return schema.default;
  switch (schema.type) {
    case "text":
      return schema.choices?.[0] ?? "";
    case "integer":
    case "number":
      return schema.min ?? 0;
    case "boolean":
      return false;
    case "list":
      return [];
    case "map":
      return {};
    case "record":
      return Object.fromEntries(
        Object.entries(schema.fields).flatMap(([name, field]) =>
          field.required ? [[name, blankOf(field) ?? ""]] : [],
        ),
      );
    case "either":
      return blankOf(schema.options[0]!);
    case "any":
      return undefined;
  }
}
