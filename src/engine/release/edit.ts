import type { TextEdit } from "../text/edit.ts";
import { lineBreakOf, lineStart } from "../text/lines.ts";
import { parseAcl } from "./acl/parse.ts";
import { type AclBlock, attributesOf, blocksNamed } from "./acl/tree.ts";
import { BLOCK_ORDER, type BlockName, type FieldValue, SECRETS_CAPABILITY, type SetName } from "./contract.ts";
import { type AclStyle, aclStyleOf, blockLines, type Values, writeValue } from "./write.ts";

/** `set` without a `block` is for `schema` and `protocol`. */
export type ReleaseChange =
  | {
      readonly op: "set";
      readonly block?: BlockName;
      readonly label?: string;
      readonly name: string;
      readonly value: FieldValue;
    }
  | { readonly op: "add"; readonly block: SetName; readonly label: string; readonly values: Values }
  | { readonly op: "remove"; readonly block: SetName; readonly label: string }
  | { readonly op: "rename"; readonly block: SetName; readonly label: string; readonly name: string };

/**
 * The smallest edits that make the change, in the file's own style. No block moves, since that would change the
 * identity. Nothing if the text does not parse, lacks the block or the braces concerned, or has the label already.
 */
export function editRelease(text: string, change: ReleaseChange): TextEdit[] | undefined {
  const { root, fault } = parseAcl("", text);
  const [release] = blocksNamed(root, "agent_release");
  if (fault || !release) return undefined;
  const editor = new Editor(text, release);
  const target = change.block ? editor.find(change.block, change.label) : release;
  const edits: (TextEdit | undefined)[] = [];
  if (change.op === "set") edits.push(target && editor.set(target, change.name, change.value));
  else if (change.op === "remove") edits.push(target && editor.remove(target));
  else if (change.op === "rename")
    edits.push(editor.find(change.block, change.name) ? undefined : target && editor.relabel(target, change.name));
  else {
    if (change.block === "secret" && !editor.find("capability", SECRETS_CAPABILITY))
      edits.push(editor.add("capability", SECRETS_CAPABILITY, { level: 1 }));
    edits.push(target ? undefined : editor.add(change.block, change.label, change.values));
  }
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

class Editor {
  private readonly text: string;
  private readonly release: AclBlock;
  private readonly style: AclStyle;

  constructor(text: string, release: AclBlock) {
    this.text = text;
    this.release = release;
    this.style = aclStyleOf(text, release);
  }

  find(name: string, label: string | undefined): AclBlock | undefined {
    return blocksNamed(this.release, name).find(({ labels }) => labels[0]?.text === label);
  }

  set(block: AclBlock, name: string, value: FieldValue): TextEdit | undefined {
    const old = attributesOf(block).get(name)?.value;
    if (old) {
      const singleQuotes = old.kind === "string" ? this.text[old.start] === "'" : this.style.singleQuotes;
      return { start: old.start, end: old.end, text: writeValue(value, { ...this.style, singleQuotes }) };
    }
    const line = name + this.style.assign + writeValue(value, this.style);
    return block.open && this.insertAfter(block.open.end, [line], this.indentAt(block.name.start) + this.style.indent);
  }

  relabel({ labels }: AclBlock, label: string): TextEdit {
    const { start, end } = labels[0]!;
    return { start, end, text: writeValue(label, { ...this.style, singleQuotes: this.text[start] === "'" }) };
  }

  /** After the last of its kind, or else after the last block that usually comes before it. */
  add(name: SetName, label: string, values: Values): TextEdit | undefined {
    const earlier = BLOCK_ORDER.slice(0, BLOCK_ORDER.indexOf(name));
    const { blocks, open } = this.release;
    const anchor =
      blocksNamed(this.release, name).at(-1) ?? blocks.findLast((each) => earlier.includes(each.name.text));
    const lines = blockLines(name, label, values, this.style);
    if (!anchor) return open && this.insertAfter(open.end, lines, this.style.indent);
    if (!anchor.close) return undefined;
    const spaced = /\n[ \t\r]*\n/.test(this.text.slice(this.release.name.start, anchor.close.end));
    const oneLine = lineStart(this.text, anchor.close.start) <= anchor.name.start;
    const laidOut = oneLine ? [lines.map((line) => line.trim()).join(" ")] : spaced ? ["", ...lines] : lines;
    return this.insertAfter(anchor.close.end, laidOut, this.indentAt(anchor.name.start));
  }

  /** A block that has its lines to itself takes them along, and one blank line above. */
  remove({ name, close }: AclBlock): TextEdit | undefined {
    if (!close) return undefined;
    const from = lineStart(this.text, name.start);
    const rest = /^[ \t]*\r?\n/.exec(this.text.slice(close.end))?.[0];
    if (rest === undefined || this.text.slice(from, name.start).trim() !== "")
      return { start: name.start, end: close.end, text: "" };
    const blank = /\n([ \t]*\r?\n)$/.exec(this.text.slice(0, from))?.[1] ?? "";
    return { start: from - blank.length, end: close.end + rest.length, text: "" };
  }

  /** A comment that ends the line stays with that line. */
  private insertAfter(offset: number, lines: readonly string[], indent: string): TextEdit {
    const start = offset + (/^[ \t]*([#/][^\n]*?)?(?=\r?\n)/.exec(this.text.slice(offset))?.[0].length ?? 0);
    const lineBreak = lineBreakOf(this.text);
    return { start, end: start, text: lines.map((line) => lineBreak + (line && indent + line)).join("") };
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(lineStart(this.text, offset), offset))![0];
  }
}
