import { textOf } from "../files/entry.ts";
import { type Plan, planBetween, refusal } from "../files/plan.ts";
import type { FileTree } from "../files/tree.ts";
import { type FormField, formOf, type FormOptions } from "../schema/form.ts";
import { integer, list, map, record, type Schema, text } from "../schema/schema.ts";
import { error } from "../text/diagnostic.ts";
import { applyEdits } from "../text/edit.ts";
import { type Span, spanOf } from "../text/span.ts";
import type { YamlChange } from "../yaml/change.ts";
import { nodeAt, type Pair, pairsOf, stringsOf, type YamlNode } from "../yaml/node.ts";
import { parseAcl } from "./acl/parse.ts";
import { type AclBlock, type AclValue, attributesOf, blocksNamed, headerOf, spanning } from "./acl/tree.ts";
import {
  type BlockName,
  type BlockRule,
  type FieldRule,
  type FieldValue,
  RELEASE_BLOCKS,
  RELEASE_RULE,
  SET_NAMES,
  type SetName,
} from "./contract.ts";
import { editRelease, type ReleaseChange } from "./edit.ts";
import type { Values } from "./write.ts";

// The form sees a manifest as a tree of maps, in which the members of a set go by their labels.

function fieldSchema(rule: FieldRule): Schema {
  if (rule.type === "list") return list(rule.doc, text(), { required: true });
  if (rule.type === "number") return integer(rule.doc, { required: true, min: rule.min, max: rule.max });
  return text(rule.doc, { required: true, choices: rule.choices });
}

function blockSchema({ doc, required, label, fields, blocks = {} }: BlockRule): Schema {
  const body = record(doc, {
    ...Object.fromEntries(Object.entries(fields).map(([name, rule]) => [name, fieldSchema(rule)])),
    ...Object.fromEntries(Object.entries(blocks).map(([name, rule]) => [name, blockSchema(rule)])),
  });
  return { ...(label ? map(doc, body) : body), required };
}

const FORM_SCHEMA = blockSchema(RELEASE_RULE);

function pair(name: string, key: Span, value: YamlNode): Pair {
  return { name, key: { ...spanOf(key), kind: "scalar", value: name, style: "plain" }, value };
}

function valueNode(value: AclValue): YamlNode {
  const at = spanOf(value);
  if (value.kind === "list") return { ...at, kind: "list", flow: true, items: value.items.map(valueNode) };
  return { ...at, kind: "scalar", style: "plain", value: "value" in value ? value.value : null };
}

/** What the contract does not know is left out, and its fault falls to the block around it. */
function blockNode(block: AclBlock, rule: BlockRule): YamlNode {
  const attributes = [...attributesOf(block)]
    .filter(([name]) => Object.hasOwn(rule.fields, name))
    .map(([name, attribute]) => pair(name, spanning(attribute.name, attribute.value), valueNode(attribute.value)));
  const blocks = Object.entries(rule.blocks ?? {}).flatMap(([name, inner]) => {
    const found = blocksNamed(block, name);
    const [first] = found;
    if (!first) return [];
    if (!inner.label) return [pair(name, first.name, blockNode(first, inner))];
    // Of two members with one label, the first is the one that is shown and edited.
    const members = found
      .filter(
        (each, index) =>
          each.labels[0] && found.findIndex(({ labels }) => labels[0]?.text === each.labels[0]!.text) === index,
      )
      .map((each) => pair(each.labels[0]!.text, headerOf(each), blockNode(each, inner)));
    return [pair(name, first.name, { ...spanOf(first.name), kind: "map", flow: false, pairs: members })];
  });
  return {
    ...spanning(block.name, block.close ?? block.name),
    kind: "map",
    flow: false,
    pairs: [...attributes, ...blocks],
  };
}

function releaseNode(path: string, source: string): YamlNode | undefined {
  const { root, fault } = parseAcl(path, source);
  const [release] = blocksNamed(root, "agent_release");
  return fault || !release ? undefined : blockNode(release, RELEASE_RULE);
}

function sourceOf(tree: FileTree, path: string): string {
  const file = tree.file(path);
  return (file && textOf(file)) ?? "";
}

/** Nothing while the text does not parse. */
export function releaseForm(tree: FileTree, path: string, options: FormOptions): FormField | undefined {
  const node = releaseNode(path, sourceOf(tree, path));
  return node && formOf(FORM_SCHEMA, node, options);
}

/** Carries out what the form reports. No block moves. */
export function planReleaseEdit(tree: FileTree, path: string, changes: readonly YamlChange[]): Plan {
  const refuse = (message: string): Plan => refusal(error("release.cannot_change", message, { file: path }));
  let source = sourceOf(tree, path);
  for (const change of changes) {
    const node = releaseNode(path, source);
    if (!node) return refuse(`${path} cannot be read, so nothing was changed. Mend its text first.`);
    const steps = stepsOf(change, node);
    if (!steps) return refuse("This field is required, so it was left as it is.");
    for (const step of steps) {
      const edits = editRelease(source, step);
      if (!edits) return refuse("Nothing was changed: the name is taken, or the block is missing or not closed.");
      source = applyEdits(source, edits);
    }
  }
  return planBetween(tree, tree.withText(path, source));
}

function stepsOf(change: YamlChange, root: YamlNode): ReleaseChange[] | undefined {
  const rest = [...change.path];
  const block = Object.hasOwn(RELEASE_BLOCKS, rest[0]!) ? (rest.shift() as BlockName) : undefined;
  const label = block && SET_NAMES.has(block) ? (rest.shift() as string | undefined) : undefined;
  const [name, index] = rest as [string?, number?];
  if (name === undefined)
    return block && SET_NAMES.has(block) ? memberSteps(change, root, block as SetName, label) : undefined;

  const value =
    change.op === "set" ? (typeof change.value === "bigint" ? Number(change.value) : change.value) : undefined;
  if (index === undefined)
    return value === undefined ? undefined : [{ op: "set", block, label, name, value: value as FieldValue }];
  const items = stringsOf(nodeAt(root, change.path.slice(0, -1)));
  return [
    { op: "set", block, label, name, value: items.toSpliced(index, 1, ...(typeof value === "string" ? [value] : [])) },
  ];
}

function memberSteps(change: YamlChange, root: YamlNode, block: SetName, label: string | undefined): ReleaseChange[] {
  if (label === undefined)
    return pairsOf(nodeAt(root, [block])).map(({ name }) => ({ op: "remove", block, label: name }));
  if (change.op === "rename") return [{ op: "rename", block, label, name: change.name }];
  return [
    change.op === "remove"
      ? { op: "remove", block, label }
      : { op: "add", block, label, values: change.value as Values },
  ];
}
