import type { Span } from "../../text/span.ts";
import type { Token } from "./tokens.ts";

export interface AclBody {
  /** As written, overridden ones too. */
  readonly attributes: AclAttribute[];
  readonly blocks: AclBlock[];
}

export interface AclBlock extends AclBody {
  readonly name: Token;
  readonly labels: Token[];
  /** The braces, where they are written. */
  open?: Token;
  close?: Token;
}

export interface AclAttribute {
  readonly name: Token;
  readonly value: AclValue;
}

export type AclValue = Span &
  (
    | { readonly kind: "string"; readonly value: string }
    | { readonly kind: "number"; readonly value: number }
    | { readonly kind: "keyword"; readonly value: string }
    | { readonly kind: "list"; readonly items: readonly AclValue[] }
    | { readonly kind: "call"; readonly name: string; readonly items: readonly AclValue[] }
    | { readonly kind: "object"; readonly body: AclBody }
  );

/** The attributes that count: the last of each name. */
export function attributesOf({ attributes }: AclBody): Map<string, AclAttribute> {
  return new Map(attributes.map((attribute) => [attribute.name.text, attribute]));
}

export function blocksNamed({ blocks }: AclBody, name: string): AclBlock[] {
  return blocks.filter((block) => block.name.text === name);
}

export function spanning({ file, start }: Span, { end }: Span): Span {
  return { file, start, end };
}

/** The name and the labels. */
export function headerOf({ name, labels }: AclBlock): Span {
  return spanning(name, labels.at(-1) ?? name);
}
