import { type Data, entriesOfData, isListData, isScalarData } from "./data.ts";
import type { Dialect } from "./dialect.ts";
import type { ScalarNode, ScalarValue } from "./node.ts";

/** How a file lays out its values. */
export interface Style {
  readonly dialect: Dialect;
  readonly json: boolean;
  /** Spaces for each level. */
  readonly indent: number;
  /** Spaces between a key's column and the dashes of its list; PyYAML writes none. */
  readonly listIndent: number;
  readonly lineBreak: string;
}

const NEEDS_ESCAPE = /[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\p{Surrogate}/u;
const NOT_PLAIN = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|^<<$|\s$|:$|:\s|\s#/;
const NOT_PLAIN_IN_FLOW = /[,[\]{}?]|^:/;

/** One line that reads back as the same value and type. Text keeps the `preferred` quotes where it can. */
export function writeScalar(
  value: ScalarValue,
  style: Style,
  inFlow: boolean,
  preferred: ScalarNode["style"] = "plain",
): string {
  if (typeof value === "number") return style.dialect.writeNumber(value);
  if (typeof value !== "string") return String(value);
  if (style.json) return JSON.stringify(value);
  if (preferred === "double" || NEEDS_ESCAPE.test(value)) return doubleQuoted(value);
  if (preferred === "single") return singleQuoted(value);
  const canBePlain =
    !NOT_PLAIN.test(value) && !(inFlow && NOT_PLAIN_IN_FLOW.test(value)) && style.dialect.plain(value) === value;
  if (canBePlain) return value;
  return /["\\]/.test(value) ? singleQuoted(value) : doubleQuoted(value);
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function doubleQuoted(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(new RegExp(NEEDS_ESCAPE, "gu"), escape);
}

export function writeKey(key: ScalarValue, style: Style, inFlow: boolean): string {
  return writeScalar(style.json ? String(key) : key, style, inFlow);
}

/** The value on one line, in brackets. */
export function writeFlow(data: Data, style: Style): string {
  if (isScalarData(data)) return writeScalar(data, style, true);
  if (isListData(data)) return `[${data.map((item) => writeFlow(item, style)).join(", ")}]`;
  return `{${entriesOfData(data)
    .map(([key, value]) => `${writeKey(key, style, true)}: ${writeFlow(value, style)}`)
    .join(", ")}}`;
}

/** Whether the value takes lines of its own in block style. */
export function isBlockData(data: Data): boolean {
  return !isScalarData(data) && (isListData(data) ? data : entriesOfData(data)).length > 0;
}

/** The lines of a value in block style, or in JSON's bracketed layout, starting at column 0. */
export function writeLines(data: Data, style: Style): string[] {
  if (isScalarData(data)) return [writeScalar(data, style, false)];
  if (!isBlockData(data)) return [writeFlow(data, style)];
  const entries = isListData(data)
    ? data.map((item) => itemLines(item, style))
    : entriesOfData(data).map(([key, value]) => pairLines(key, value, style));
  if (!style.json) return entries.flat();
  const separated = entries.flatMap((lines, index) =>
    index < entries.length - 1 ? lines.with(-1, `${lines.at(-1)},`) : lines,
  );
  const [open, close] = isListData(data) ? "[]" : "{}";
  return [open!, ...indented(separated, style.indent), close!];
}

export function itemLines(item: Data, style: Style): string[] {
  const lines = writeLines(item, style);
  return style.json ? lines : lines.map((line, index) => (index === 0 ? "- " : "  ") + line);
}

export function pairLines(key: ScalarValue, value: Data, style: Style): string[] {
  const head = `${writeKey(key, style, false)}:`;
  const lines = writeLines(value, style);
  if (style.json || !isBlockData(value)) return lines.with(0, `${head} ${lines[0]}`);
  return [head, ...indented(lines, isListData(value) ? style.listIndent : style.indent)];
}

export function indented(lines: readonly string[], spaces: number): string[] {
  return lines.map((line) => " ".repeat(spaces) + line);
}

/** The text of a new file. Existing files are changed with `editYaml`, never reprinted. */
export function writeYaml(data: Data, dialect: Dialect, layout: Partial<Omit<Style, "dialect">> = {}): string {
  const style = { dialect, json: false, indent: 2, listIndent: 2, lineBreak: "\n", ...layout };
  return writeLines(data, style).join(style.lineBreak) + style.lineBreak;
}
