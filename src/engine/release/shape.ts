import type { Diagnostic } from "../text/diagnostic.ts";
import { byCodePoint } from "../text/order.ts";
import type { Span } from "../text/span.ts";
import { suggesting } from "../text/suggest.ts";
import {
  type AclAttribute,
  type AclBlock,
  type AclBody,
  attributesOf,
  blocksNamed,
  headerOf,
  spanning,
} from "./acl/tree.ts";
import { type BlockRule, DOCUMENT_RULE, type FieldRule, releaseError } from "./contract.ts";

const TYPE_NAMES = { string: "a string", number: "a number, without quotes", list: "a list of strings" };

/** Every departure from the closed schema, in the reference's order. */
export function* shapeFaults(file: string, root: AclBody): Generator<Diagnostic> {
  const disguised = root.blocks.filter(isAttributeInDisguise);
  const attributes = [...root.attributes, ...disguised.map((block) => block.attributes.at(-1)!)];
  const seen = new Set<string>();
  for (const { name } of attributes) {
    if (seen.has(name.text)) yield fault("duplicate_attribute", `The attribute ${name.text} stands twice.`, name);
    seen.add(name.text);
  }
  const blocks = root.blocks.filter((block) => !disguised.includes(block));
  yield* bodyFaults({ attributes, blocks }, DOCUMENT_RULE, "the document", { file, start: 0, end: 0 });
}

/** At top level the reference cannot tell `x { x = 1 }` from `x = 1`. */
function isAttributeInDisguise(block: AclBlock): boolean {
  const attributes = attributesOf(block);
  return block.labels.length + block.blocks.length === 0 && attributes.size === 1 && attributes.has(block.name.text);
}

function* bodyFaults(body: AclBody, rule: BlockRule, owner: string, header: Span): Generator<Diagnostic> {
  const attributes = attributesOf(body);
  const [fields, blocks] = [new Map(Object.entries(rule.fields)), new Map(Object.entries(rule.blocks ?? {}))];
  const missing = [...fields.keys()].filter((name) => !attributes.has(name)).sort();
  for (const name of missing) yield fault("missing_attribute", `Add the attribute ${name} to ${owner}.`, header);

  for (const [name, attribute] of [...attributes].sort(([a], [b]) => byCodePoint(a, b))) {
    const field = fields.get(name);
    if (field) yield* typeFaults(attribute, field);
    else {
      const unknown = fault("unknown_attribute", `The attribute ${name} is not allowed in ${owner}.`, attribute.name);
      yield suggesting(unknown, name, missing);
    }
  }

  for (const name of [...blocks.keys()].sort()) {
    const { required, label } = blocks.get(name)!;
    const found = blocksNamed(body, name);
    if (required && found.length === 0) yield fault("block_count", `Add the block ${name} to ${owner}.`, header);
    if (!label && found[1]) yield fault("block_count", `Only one ${name} block is allowed.`, headerOf(found[1]));
  }

  for (const block of body.blocks) {
    const name = block.name.text;
    const child = blocks.get(name);
    if (!child) {
      // Not named: an unquoted label or value is read as a block too.
      yield suggesting(
        fault("unknown_block", `This block is not allowed in ${owner}.`, block.name),
        name,
        blocks.keys(),
      );
      continue;
    }
    if (block.labels.length !== (child.label ? 1 : 0)) {
      const wanted = child.label ? `one label, its ${child.label.name} in quotes` : "no label";
      yield fault("label_count", `The block ${name} takes ${wanted}.`, headerOf(block));
    }
    yield* bodyFaults(block, child, name, headerOf(block));
  }
}

function* typeFaults({ name, value }: AclAttribute, { type }: FieldRule): Generator<Diagnostic> {
  const message = `${name.text} must be ${TYPE_NAMES[type]}.`;
  if (value.kind !== type) yield fault("value_type", message, spanning(name, value));
  else if (value.kind === "list") {
    for (const item of value.items) if (item.kind !== "string") yield fault("value_type", message, item);
  }
}

function fault(detail: string, message: string, at: Span): Diagnostic {
  return releaseError("schema", `acl.schema.${detail}: ${message}`, at);
}
