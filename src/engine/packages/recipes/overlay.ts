import { type Span, spanOf } from "../../text/span.ts";
import { toData } from "../../yaml/data.ts";
import { PYYAML, textForm } from "../../yaml/dialects/pyyaml.ts";
import {
  itemsOf,
  type MapNode,
  type NodePath,
  type Pair,
  pairsOf,
  visitNodes,
  type YamlNode,
} from "../../yaml/node.ts";
import { writeFlow } from "../../yaml/write.ts";
import { type OptionValues, REDACTED_ANSWER, unmet } from "./options.ts";
import type { Overlay } from "./recipe.ts";

export const REFERENCE = /\$\{options\.([\w-]+)\}/g;

/** `default` is a manifest field that nobody wrote. */
export type Origin = "source" | "config" | "config_when" | "default";

/** A node of an effective config. Without an origin, it is the source file's. */
export type Traced = YamlNode & {
  readonly origin?: Origin;
  /** The recipe's text, if it holds references. */
  readonly template?: string;
};

/** One leaf of an effective config, and why it is there. */
export interface ConfigValue {
  readonly path: NodePath;
  /** As YAML, or `<redacted>`. */
  readonly text: string;
  readonly secret: boolean;
  readonly origin: Origin;
  readonly at: Span;
  /** The options that it refers to. */
  readonly options: readonly string[];
}

export function referencesIn(text: string): string[] {
  return text.includes("${") ? [...new Set([...text.matchAll(REFERENCE)].map((match) => match[1]!))] : [];
}

/** Merges the overlays whose conditions hold, and then their result onto the source's config. */
export function effectiveConfig(source: MapNode, overlays: readonly Overlay[], values: OptionValues): MapNode {
  const layers = overlays
    .filter(({ when }) => unmet(when, values).length === 0)
    .map(({ config, origin }) => render(config, origin, values));
  return layers.length === 0 ? source : (merge(source, layers.reduce(merge)) as MapNode);
}

export function withTextKey(pair: Pair, value: YamlNode): Pair {
  return { name: pair.name, key: { ...pair.key, value: pair.name }, value };
}

function render(node: YamlNode, origin: Origin, values: OptionValues): Traced {
  if (node.kind === "list") return { ...node, origin, items: node.items.map((item) => render(item, origin, values)) };
  if (node.kind === "map") {
    const pairs = node.pairs.map((pair) => [pair.name, withTextKey(pair, render(pair.value, origin, values))] as const);
    return { ...node, origin, pairs: [...new Map(pairs).values()] };
  }
  const template = typeof node.value === "string" ? node.value : "";
  const [first] = referencesIn(template);
  if (first === undefined) return { ...node, origin };
  const value =
    template === `\${options.${first}}`
      ? (values.get(first) ?? null)
      : template.replace(REFERENCE, (_, name: string) => textForm(values.get(name) ?? ""));
  return { ...node, origin, template, value };
}

function merge(base: YamlNode, overlay: YamlNode): YamlNode {
  if (base.kind !== "map" || overlay.kind !== "map") return overlay;
  const pending = new Map(overlay.pairs.map((pair) => [pair.name, pair]));
  const merged = base.pairs.map((pair) => {
    const over = pending.get(pair.name);
    pending.delete(pair.name);
    return over ? { ...pair, value: merge(pair.value, over.value) } : pair;
  });
  return { ...base, pairs: [...merged, ...pending.values()] };
}

export function leavesOf(config: MapNode): [path: NodePath, leaf: Traced][] {
  const leaves: [NodePath, Traced][] = [];
  visitNodes(config, (node, path) => {
    if (node !== config && pairsOf(node).length + itemsOf(node).length === 0) leaves.push([path, node]);
  });
  return leaves;
}

/** `secrets` are the ids of the secret options that have a value. */
export function traceConfig(config: MapNode, secrets: ReadonlySet<string>): ConfigValue[] {
  return leavesOf(config).map(([path, leaf]) => {
    const options = referencesIn(leaf.template ?? "");
    const secret = options.some((id) => secrets.has(id));
    const text = secret
      ? REDACTED_ANSWER
      : writeFlow(toData(leaf), { dialect: PYYAML, json: false, indent: 2, listIndent: 2, lineBreak: "\n" });
    return { path, text, secret, origin: leaf.origin ?? "source", at: spanOf(leaf), options };
  });
}
