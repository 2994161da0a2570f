import { secretScalars } from "../../schema/secrets.ts";
import { type Span, spanOf } from "../../text/span.ts";
import type { Json } from "../../yaml/data.ts";
import { nodeAt, type NodePath, type YamlNode } from "../../yaml/node.ts";
import { findKind } from "../catalog/catalog.ts";
import { type Component, partsOf, pathOf } from "../document/document.ts";
import { mergeLayer } from "../document/merge.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { HIDDEN } from "../protocol/secret.ts";
import { expansionOf, maskOf } from "../settings/expanded.ts";
import { sourceReference } from "../settings/sources.ts";
import { shownValue, writtenValue } from "./shown.ts";

export interface Explanation {
  /** The value in the end: merged, loaded and expanded. */
  readonly value: Json;
  /** Each place that writes this path, lowest priority first. */
  readonly origins: readonly Origin[];
  /** The `{file}` or `{embed}` reference through which the value was loaded. */
  readonly loadedBy: Span | undefined;
  readonly steps: readonly ExplainedStep[];
}

export interface Origin {
  /** Its file is the layer, or the settings file. */
  readonly at: Span;
  readonly written: Json;
  /** `merged` is one of several maps that make up the value; `ignored` an empty value, which overrides nothing. */
  readonly effect: "sets" | "merged" | "overridden" | "ignored";
}

export interface ExplainedStep {
  readonly reference: string;
  readonly scheme: string;
  /** Absent if the reference did not resolve. */
  readonly result: string | undefined;
  readonly at: Span;
}

/** Why a value of the merged document is what it is. The path may go on into a settings file. */
export function explainValue(model: DeploymentModel, path: NodePath, revealEnv = false): Explanation | undefined {
  const component = ownerOfSetting(model, path);
  const depth = component ? pathOf(component).length + 1 : 1;
  const expanded = path[0] === "runtime" ? model.runtime : component && settingsOf(model, component);
  const merged = nodeAt(model.root, path);
  const node = nodeAt(expanded, path.slice(depth)) ?? merged;
  if (!node) return undefined;

  const reference = component?.slot === "resource" ? sourceReference(component.settings?.value) : undefined;
  const loaded = reference !== undefined && node !== merged;
  const fromFile: Origin[] = loaded ? [{ at: spanOf(node), written: writtenValue(model, node), effect: "sets" }] : [];
  const schema = component && findKind(model.catalog, component)?.settings;
  const secrets = new Set<YamlNode>(secretScalars(expanded, schema));
  const isRevealed = (scalar: YamlNode): boolean => revealEnv && !secrets.has(scalar);
  const value = shownValue(model, node, isRevealed);
  return {
    value,
    origins: [...originsInLayers(model, path), ...fromFile],
    loadedBy: loaded ? spanOf(reference.value) : undefined,
    steps: (value === HIDDEN && !expansionOf(node)?.secret ? [] : (expansionOf(node)?.steps ?? [])).map(
      ({ reference, scheme, text, variable, at }) => ({
        reference,
        scheme,
        result: text === undefined || variable === undefined || isRevealed(node) ? text : maskOf(variable),
        at,
      }),
    ),
  };
}

/** The component inside whose settings the path lies. */
function ownerOfSetting({ resources, agents }: DeploymentModel, path: NodePath): Component | undefined {
  const [resource, agent] = [resources.get(String(path[1])), agents.get(String(path[1]))];
  return [...(resource ? [resource] : []), ...(agent ? partsOf(agent) : [])].find((component) =>
    [...pathOf(component), "settings"].every((step, index) => step === path[index]),
  );
}

/** Merges again layer by layer, and watches what becomes of the path. */
function originsInLayers(model: DeploymentModel, path: NodePath): Origin[] {
  let origins: Origin[] = [];
  let root = model.layers[0]!.root;
  for (const [index, layer] of model.layers.entries()) {
    const before = nodeAt(root, path);
    if (index > 0) root = mergeLayer(root, layer.root);
    const [written, outcome] = [nodeAt(layer.root, path), nodeAt(root, path)];
    const blended = written?.kind === "map" && outcome !== written && outcome !== before;
    const earlier = !outcome || outcome === written ? "overridden" : blended ? "merged" : undefined;
    if (earlier)
      origins = origins.map((each) => (["sets", "merged"].includes(each.effect) ? { ...each, effect: earlier } : each));
    if (!written) continue;
    const effect = outcome === written ? "sets" : blended ? "merged" : "ignored";
    origins.push({ at: spanOf(written), written: writtenValue(model, written), effect });
  }
  return origins;
}
