import { nearestConfig } from "../config/config.ts";
import { parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { parseAcl } from "../release/acl/parse.ts";
import { type Token, tokensOf } from "../release/acl/tokens.ts";
import { type AclBody, blocksNamed, headerOf, spanning } from "../release/acl/tree.ts";
import {
  type BlockRule,
  DEFAULT_PROTOCOL,
  DOCUMENT_RULE,
  type FieldRule,
  PROTOCOL,
  RELEASE_BLOCKS,
  SECRETS_CAPABILITY,
} from "../release/contract.ts";
import { type AclStyle, aclStyleOf, blockLines, writeValue } from "../release/write.ts";
import { lineBreakOf, lineStart } from "../text/lines.ts";
import { type Span, spanOf, touches } from "../text/span.ts";
import { contentSpan, nodeAt, type Pair, pairsOf } from "../yaml/node.ts";
import { type Completions, completionsOf, NO_COMPLETIONS, type Offer } from "./completion/offer.ts";
import { BARE_HOLE, hole } from "./completion/snippet.ts";
import type { Hover } from "./hover.ts";
import type { OutlineItem } from "./outline.ts";

interface Block {
  readonly rule: BlockRule | undefined;
  /** The names of its attributes and blocks, but for the one at the cursor. */
  readonly names: Set<string>;
}

interface Cursor {
  readonly block: Block;
  /** The tokens of the statement that come before it. */
  readonly before: readonly Token[];
  readonly token: Token | undefined;
}

const own = <Value>(table: Readonly<Record<string, Value>> | undefined, name: string | undefined): Value | undefined =>
  table && name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;

const isAssigned = (statement: readonly Token[]): boolean => statement[1]?.kind === "=" || statement[1]?.kind === ":";

/** Follows the braces alone, so it finds its way in text that the parser gives up on. */
function cursorAt(file: string, text: string, offset: number): Cursor {
  const open: Block[] = [{ rule: DOCUMENT_RULE, names: new Set() }];
  let statement: Token[] = [];
  let cursor: Cursor | undefined;
  for (const token of tokensOf(file, text)) {
    const block = open.at(-1)!;
    const isAtCursor = ["word", "string", "number", "comment"].includes(token.kind) && touches(token, file, offset);
    if (isAtCursor || token.start >= offset)
      cursor ??= { block, before: [...statement], token: isAtCursor ? token : undefined };
    if (statement.length === 0 && token.kind === "word" && !isAtCursor) block.names.add(token.text);
    if (token.kind === "{") open.push({ rule: own(block.rule?.blocks, statement[0]?.text), names: new Set() });
    if (token.kind === "}" && open.length > 1) open.pop();
    const inList = statement[2]?.kind === "[" || token.kind === "[";
    const endsValue = isAssigned(statement) && (!inList || token.kind === "]");
    statement = endsValue || /^[{}]$/.test(token.kind) || (token.kind === "newline" && !inList) ? [] : statement;
    if (!endsValue && !/^([{}]|newline|comment)$/.test(token.kind) && statement.length < 3) statement.push(token);
  }
  return cursor!;
}

function runtimeCapabilities(tree: FileTree, file: string): readonly Pair[] {
  return pairsOf(nodeAt(nearestConfig(tree, parentOf(file))?.document.partial, ["runtime", "capabilities"]));
}

function choicesOf(field: FieldRule | undefined): readonly string[] {
  return field === PROTOCOL ? [DEFAULT_PROTOCOL] : (field?.choices ?? []);
}

function attributeText(name: string, field: FieldRule, style: AclStyle): string {
  const choices = choicesOf(field);
  const text = writeValue(choices.length === 1 ? choices[0]! : hole(), style);
  return name + style.assign + (field.type === "string" ? text : field.type === "list" ? `[${BARE_HOLE}]` : BARE_HOLE);
}

function blockSnippet(name: string, { label, fields, blocks = {} }: BlockRule, style: AclStyle): string[] {
  const [header, close] = blockLines(name, label && hole(), {}, style);
  const body = [
    ...Object.entries(fields).map(([each, field]) => attributeText(each, field, style)),
    ...Object.entries(blocks).flatMap(([each, rule]) => (rule.required ? blockSnippet(each, rule, style) : [])),
  ];
  return [header!, ...body.map((line) => style.indent + line), close!];
}

export function completeRelease(tree: FileTree, file: string, offset: number): Completions {
  const text = tree.text(file)!;
  const { block, before, token } = cursorAt(file, text, offset);
  if (!block.rule || token?.kind === "comment") return NO_COMPLETIONS;
  const { fields, blocks = {} } = block.rule;
  const style = aclStyleOf(text, blocksNamed(parseAcl(file, text).root, "agent_release")[0]);
  const word = token ?? { start: offset, end: offset };
  const value = (label: string): Offer => ({ label, kind: "value", write: () => writeValue(label, style) });
  let offers: Offer[] = [];
  if (before.length === 0) {
    const newLine = lineBreakOf(text) + /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
    const isAlone = /^[ \t]*($|[\r\n}#/])/.test(text.slice(word.end, word.end + 80));
    const statement = (label: string, kind: Offer["kind"], doc: string, lines: string[]): Offer => ({
      label,
      kind,
      doc,
      write: () => (isAlone ? lines.join(newLine) : label),
    });
    offers = [
      ...Object.entries(fields)
        .filter(([name]) => !block.names.has(name))
        .map(([name, field]) => statement(name, "field", field.doc, [attributeText(name, field, style)])),
      ...Object.entries(blocks)
        .filter(([name, { label }]) => label ?? !block.names.has(name))
        .map(([name, rule]) => statement(name, "snippet", rule.doc, blockSnippet(name, rule, style))),
    ];
  } else if (isAssigned(before)) offers = choicesOf(own(fields, before[0]!.text)).map(value);
  else if (before.length === 1 && own(blocks, before[0]!.text) === RELEASE_BLOCKS.capability)
    offers = [...new Set([...runtimeCapabilities(tree, file).map(({ name }) => name), SECRETS_CAPABILITY])].map(value);
  return completionsOf(offers, word, text.slice(word.start, offset));
}

export function hoverRelease(tree: FileTree, file: string, offset: number): Hover | undefined {
  const { block, before, token } = cursorAt(file, tree.text(file)!, offset);
  if (!token || token.kind === "comment") return undefined;
  const title = (before[0] ?? token).text;
  const inner = own(block.rule?.blocks, title);
  const field = before.length > 0 && inner ? inner.label : own(block.rule?.fields, title);
  const lines = field ? [field.doc, `Must be ${field.expected}.`] : inner && [inner.doc];
  return lines && { at: spanOf(token), title, lines };
}

/** A capability leads to the runtime's offer of it. */
export function releaseDefinitions(tree: FileTree, file: string, offset: number): Span[] {
  const { before, token } = cursorAt(file, tree.text(file)!, offset);
  return (before[0]?.text === "capability" ? runtimeCapabilities(tree, file) : [])
    .filter(({ name }) => name === token?.text)
    .map(({ key }) => contentSpan(key));
}

export function outlineRelease(tree: FileTree, file: string): OutlineItem[] {
  const itemsIn = ({ attributes, blocks }: AclBody): OutlineItem[] => [
    ...attributes.map(({ name, value }): OutlineItem => {
      return {
        name: name.text,
        detail: "",
        kind: "scalar",
        at: spanning(name, value),
        nameAt: spanOf(name),
        children: [],
      };
    }),
    ...blocks.map((block): OutlineItem => ({
      name: [block.name, ...block.labels].map(({ text }) => text).join(" "),
      detail: "",
      kind: "map",
      at: spanning(block.name, block.close ?? headerOf(block)),
      nameAt: headerOf(block),
      children: itemsIn(block),
    })),
  ];
  return itemsIn(parseAcl(file, tree.text(file)!).root);
}
