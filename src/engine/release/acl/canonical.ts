import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { byCodePoint } from "../../text/order.ts";
import { encodeUtf8 } from "../../text/utf8.ts";
import { type AclBlock, type AclBody, type AclValue, attributesOf } from "./tree.ts";

const ESCAPED: Readonly<Record<string, string>> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** `sets` names the blocks whose order among their own kind means nothing. */
export function canonicalText(root: AclBody, sets: ReadonlySet<string>): string {
  const attributes = root.attributes.map(({ name, value }) => ({ name, text: `${name.text} = ${written(value)}\n` }));
  const texts = blockTexts(root.blocks, sets, "");
  const items = [...attributes, ...root.blocks.map(({ name }, index) => ({ name, text: texts[index]! }))];
  const inSourceOrder = items.toSorted((a, b) => a.name.start - b.name.start);
  return inSourceOrder.map(({ text }) => text).join("") || "\n";
}

export function digestOf(canonical: string): string {
  return `sha256:${bytesToHex(sha256(encodeUtf8(canonical)))}`;
}

export function quoted(text: string): string {
  return `"${text.replace(/[\\"\n\r\t]/g, (character) => ESCAPED[character]!)}"`;
}

/** Blocks keep their positions, but each set is sorted within the positions that it holds. */
function blockTexts(blocks: readonly AclBlock[], sets: ReadonlySet<string>, indent: string): string[] {
  const texts = blocks.map((block) => blockText(block, sets, indent));
  for (const name of sets) {
    const positions = [...blocks.keys()].filter((index) => blocks[index]!.name.text === name);
    const sorted = positions.map((index) => texts[index]!).sort(byCodePoint);
    positions.forEach((position, rank) => (texts[position] = sorted[rank]!));
  }
  return texts;
}

function blockText(block: AclBlock, sets: ReadonlySet<string>, indent: string): string {
  const header = indent + [block.name.text, ...block.labels.map(({ text }) => quoted(text))].join(" ");
  const inner = `${indent}  `;
  const members = [...assignments(block).map((each) => `${inner}${each}\n`), ...blockTexts(block.blocks, sets, inner)];
  return members.length === 0 ? `${header} { }\n` : `${header} {\n${members.join("")}${indent}}\n`;
}

function assignments(body: AclBody): string[] {
  return [...attributesOf(body)]
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([name, { value }]) => `${name} = ${written(value)}`);
}

function written(value: AclValue): string {
  switch (value.kind) {
    case "string":
      return quoted(value.value);
    case "number":
    case "keyword":
      return String(value.value);
    case "list":
      return `[${value.items.map(written).join(", ")}]`;
    case "call":
      return `${value.name}(${value.items.map(written).join(", ")})`;
    case "object":
      return `{${assignments(value.body).join(", ")}}`;
  }
}
