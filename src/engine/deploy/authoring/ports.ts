import type { NodePath } from "../../yaml/node.ts";
import { findKind } from "../catalog/catalog.ts";
import type { KindInfo } from "../catalog/fields.ts";
import { type Component, partsOf, pathOf } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import { specFor } from "../protocol/deps.ts";
import { type Target, targetsFor } from "./targets.ts";

/** Names one dep of a resource, an engine or a hook. */
export interface PortRef {
  /** Where the component stands in the document. */
  readonly of: NodePath;
  readonly key: string;
  /** For a dep that takes many: one more, beside those that are bound. */
  readonly another?: boolean;
}

export interface Port extends PortRef {
  /** With the hook's type, if it is a hook's. */
  readonly label: string;
  /** Absent if the kind does not say. */
  readonly type?: string;
  readonly required: boolean;
  /** The ref that it is bound to. */
  readonly target?: string;
}

const MAX_BOUND_PORTS = 40;

export function componentAt({ resources, agents }: DeploymentModel, path: NodePath): Component | undefined {
  if (path[0] === "resources") return resources.get(String(path[1]));
  const agent = agents.get(String(path[1]));
  return agent && partsOf(agent).find(({ slot, index }) => slot === path[2] && index === (path[3] ?? 0));
}

/** In the order of the kind's deps, so that binding one moves no other. */
export function portsOf(model: DeploymentModel, component: Component): Port[] {
  const specs = findKind(model.catalog, component)?.deps ?? [];
  const of = pathOf(component);
  const prefix = component.slot === "resource" || component.slot === "engine" ? "" : `${component.impl}: `;
  const boundTo = (spec: KindInfo["deps"][number] | undefined): Port[] =>
    component.deps
      .filter(({ key }) => specFor(key, specs) === spec)
      .slice(0, MAX_BOUND_PORTS)
      .map(({ key, target = "", item }) => ({
        of,
        key,
        label: prefix + key,
        type: spec?.type,
        required: spec?.required ?? false,
        target: item === undefined ? target : `${target}/${item}`,
      }));
  const declared = specs.flatMap((spec): Port[] => {
    const { name: key, type, many, required = false } = spec;
    const bound = boundTo(spec);
    if (bound.length === 0) return [{ of, key, label: prefix + key, type, required }];
    return many
      ? [...bound, { of, key, label: `${prefix}another ${key}`, type, required: false, another: true }]
      : bound;
  });
  return [...declared, ...boundTo(undefined)];
}

export function typeOfPort(model: DeploymentModel, component: Component, key: string): string | undefined {
  return specFor(key, findKind(model.catalog, component)?.deps ?? [])?.type;
}

export function targetsOfPort(model: DeploymentModel, port: Port): Target[] {
  const holder = componentAt(model, port.of);
  return holder ? targetsFor(model, port.type, holder) : [];
}
