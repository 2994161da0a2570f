import { type Span, touches } from "../text/span.ts";

/** A date or a date and time, held in Python's text form. Only the PyYAML dialect has them. */
export class Timestamp {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

/** In the PyYAML dialect an integer is a `bigint` and a float a `number`. In the others both are a `number`. */
export type ScalarValue = string | number | bigint | boolean | null | Timestamp;

interface Located extends Span {
  /** The anchor's name if this node is written as an alias. Its children are then located at the anchor. */
  readonly alias?: string;
}

/** Its span includes quotes, but no tag or anchor. A value that is left out has an empty span where it would stand. */
export interface ScalarNode extends Located {
  readonly kind: "scalar";
  readonly value: ScalarValue;
  readonly style: "plain" | "single" | "double" | "block";
}

export interface ListNode extends Located {
  readonly kind: "list";
  readonly items: readonly YamlNode[];
  readonly flow: boolean;
}

export interface MapNode extends Located {
  readonly kind: "map";
  /** What the dialect's reader ends up with: merge keys applied, and no key twice. */
  readonly pairs: readonly Pair[];
  readonly flow: boolean;
  /** The pairs as they stand in the text, where that differs from `pairs`. */
  readonly written?: readonly Pair[];
}

export interface Pair {
  /** The key as text. */
  readonly name: string;
  readonly key: ScalarNode;
  readonly value: YamlNode;
}

/** A value that knows where it was written. Nodes of several files can be combined into one tree. */
export type YamlNode = ScalarNode | ListNode | MapNode;

export interface Anchor {
  readonly name: string;
  readonly node: YamlNode;
  /** How many values it holds, and how deep they nest, with its own aliases written out. */
  readonly size: number;
  readonly height: number;
}

/** For a part of a document: finds an anchor that is defined before it. */
export type OuterAnchors = (name: string) => Anchor | undefined;

/** One use of an anchor. */
export interface AliasUse {
  readonly alias: YamlNode;
  readonly anchored: YamlNode;
  /** How many values it adds to the document. */
  readonly size: number;
}

/** Keys and list indexes from the root to a value. */
export type NodePath = readonly (string | number)[];

export function isNull(node: YamlNode | undefined): boolean {
  return node === undefined || (node.kind === "scalar" && node.value === null);
}

export function pairsOf(node: YamlNode | undefined): readonly Pair[] {
  return node?.kind === "map" ? node.pairs : [];
}

export function itemsOf(node: YamlNode | undefined): readonly YamlNode[] {
  return node?.kind === "list" ? node.items : [];
}

export function pairOf(node: YamlNode | undefined, name: string): Pair | undefined {
  for (const pair of pairsOf(node)) if (pair.name === name) return pair;
  return undefined;
}

/** The value of a field. A null field is an absent one, as in all four formats. */
export function fieldOf(node: YamlNode | undefined, name: string): YamlNode | undefined {
  const value = pairOf(node, name)?.value;
  return isNull(value) ? undefined : value;
}

export function nodeAt(node: YamlNode | undefined, path: NodePath): YamlNode | undefined {
  return path.reduce(childOf, node);
}

export function childOf(node: YamlNode | undefined, step: string | number): YamlNode | undefined {
  return typeof step === "number" ? itemsOf(node)[step] : pairOf(node, step)?.value;
}

export function valueOf(node: YamlNode | undefined): ScalarValue | undefined {
  return node?.kind === "scalar" ? node.value : undefined;
}

export function stringOf(node: YamlNode | undefined): string | undefined {
  const value = valueOf(node);
  return typeof value === "string" ? value : undefined;
}

export function stringsOf(node: YamlNode | undefined): string[] {
  return itemsOf(node).flatMap((item) => stringOf(item) ?? []);
}

/** A scalar without its quotes: what to underline, and what a fix replaces. */
export function contentSpan(node: YamlNode): Span {
  const quoted =
    node.kind === "scalar" && node.alias === undefined && (node.style === "single" || node.style === "double");
  return { file: node.file, start: node.start + Number(quoted), end: node.end - Number(quoted) };
}

/** Calls `visit` for the node and for every value below it. */
export function visitNodes(node: YamlNode, visit: (node: YamlNode, path: NodePath) => void, path: NodePath = []): void {
  visit(node, path);
  for (const pair of pairsOf(node)) visitNodes(pair.value, visit, [...path, pair.name]);
  itemsOf(node).forEach((item, index) => visitNodes(item, visit, [...path, index]));
}

/** The path of the innermost key or value that is written at an offset. */
export function pathAtOffset(root: YamlNode, offset: number): { path: NodePath; onKey: boolean } {
  const path: (string | number)[] = [];
  for (let node = root; node.alias === undefined;) {
    const { file } = node;
    const pair = pairsOf(node).find(({ key, value }) =>
      touches({ file, start: key.start, end: value.end }, file, offset),
    );
    const index = itemsOf(node).findIndex((item) => touches(item, file, offset));
    if (pair === undefined && index < 0) break;
    path.push(pair?.name ?? index);
    if (pair !== undefined && offset <= pair.key.end) return { path, onKey: true };
    node = pair?.value ?? itemsOf(node)[index]!;
  }
  return { path, onKey: false };
}
