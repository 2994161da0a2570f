import { error } from "../../text/diagnostic.ts";
import { spanOf } from "../../text/span.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { fieldOf, type ScalarNode, stringOf, type YamlNode } from "../../yaml/node.ts";
import { parseYaml } from "../../yaml/read.ts";
import type { Report } from "../faults.ts";
import type { FactoryInput } from "../protocol/registry.ts";
import { type ExpandedScalar, expansionOf, knownText, maskOf, shownText } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";
import { FIELD_NAMES } from "./schema.ts";

export interface AgentGraph {
  /** Not necessarily valid. */
  readonly root: YamlNode;
  /** The graph's own file; absent if it is written in the engine's settings. */
  readonly file: string | undefined;
}

export function loadGraph({ component, node, sources, report }: FactoryInput): AgentGraph | undefined {
  const written = fieldOf(node, "graph");
  const reference = sourceReference(written);
  if (reference) {
    const root = sources.decode(reference, component, "graph");
    return root && { root, file: root.file };
  }
  if (written?.kind === "map") return { root: written, file: undefined };
  const root = written?.kind === "scalar" && knownText(written) ? parseText(written, report) : undefined;
  return root && { root, file: undefined };
}

function parseText(text: ScalarNode, report: Report): YamlNode | undefined {
  const { root, diagnostics } = parseYaml(text.file, stringOf(text)!, GO_YAML);
  for (const { code, message } of diagnostics) {
    // The reader's message may quote a key, and a variable may have supplied it.
    const detail = expansionOf(text) ? "" : ` ${message}`;
    report(error(code, `The text of this graph cannot be read as YAML or JSON.${detail}`, text));
  }
  return root && placedAt(root, text);
}

/** Offsets into an expanded text are none into its file, so all of the graph stands where the text does. */
function placedAt(node: YamlNode, text: ScalarNode): YamlNode {
  const place = spanOf(text);
  if (node.kind === "list") return { ...node, ...place, items: node.items.map((item) => placedAt(item, text)) };
  if (node.kind === "scalar") return masked({ ...node, ...place, style: "plain" }, text);
  const pairs = node.pairs.map(({ name, key, value }) => ({
    name: FIELD_NAMES.has(name) ? name : shownText(masked({ ...key, value: name }, text)),
    key: { ...key, ...place },
    value: placedAt(value, text),
  }));
  return { ...node, ...place, pairs, written: undefined };
}

/** Keeps what variables put into the text out of messages and views. */
function masked(node: ScalarNode, text: ScalarNode): ScalarNode | ExpandedScalar {
  const [value, outer] = [stringOf(node), expansionOf(text)];
  if (value === undefined || !outer || outer.written.includes(value)) return node;
  let shown = value;
  for (const { variable, text: supplied } of outer.steps) {
    if (variable === undefined || !supplied) continue;
    shown = supplied.includes(value) ? maskOf(variable) : shown.replaceAll(supplied, () => maskOf(variable));
  }
  return { ...node, expansion: { ...outer, masked: shown, steps: [] } };
}
