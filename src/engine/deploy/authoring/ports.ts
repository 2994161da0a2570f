import { groupBy } from "../../collections/group.ts";
import type { NodePath } from "../../yaml/node.ts";
import { BUILT_IN_KINDS, findKind } from "../catalog/catalog.ts";
import type { KindInfo } from "../catalog/fields.ts";
import { type Component, pairName, partsOf, pathOf, SECRET_STORE } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import { specFor } from "../protocol/deps.ts";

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
const MAX_SPELT_CYCLE = 12;
const BUILT_IN_TYPES = new Set(BUILT_IN_KINDS.map(({ kind }) => kind));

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

/** An application's own kind may provide anything, unless its name says what it is. */
export function mayProvide({ kind, provides }: Pick<KindInfo, "kind" | "provides">, type: string | undefined): boolean {
  if (type === undefined || (provides ?? kind) === type) return true;
  return provides === undefined && !BUILT_IN_TYPES.has(kind);
}

export interface Target {
  readonly ref: string;
  readonly name: string;
  readonly detail: string;
  /** Its kind says that it has the dep's type. */
  readonly sure: boolean;
}

/** What a dep of this type could be bound to, cycles aside: the sure ones first. */
export function targetsOf(model: DeploymentModel, type: string | undefined, holder?: Component): Target[] {
  const found: Target[] = [];
  for (const resource of model.resources.values()) {
    const { name, kind } = resource;
    if (holder?.kind === SECRET_STORE && kind !== SECRET_STORE) continue;
    const info = findKind(model.catalog, resource);
    const detail = pairName(resource);
    if (mayProvide(info ?? resource, type))
      found.push({ ref: name, name, detail, sure: (info?.provides ?? kind) === type });
    for (const item of info?.items ?? []) found.push({ ref: `${name}/${item}`, name, detail: "an item", sure: false });
  }
  for (const [name, { shownName, contract }] of holder ? model.externals : []) {
    // One whose name comes from a variable cannot be written without showing that.
    if (name === shownName && (type === undefined || (contract ?? type) === type))
      found.push({ ref: name, name, detail: "an external", sure: contract === type });
  }
  return [...found.filter(({ sure }) => sure), ...found.filter(({ sure }) => !sure)];
}

/** What the port could be bound to without closing a cycle. */
export function targetsOfPort(model: DeploymentModel, port: Port): Target[] {
  const holder = componentAt(model, port.of);
  if (!holder) return [];
  const dependents = dependentsOf(model, holder);
  return targetsOf(model, port.type, holder).filter(({ name }) => !dependents.has(name));
}

/** The component and every resource that needs it, each with its next step towards the component. */
function dependentsOf({ resources }: DeploymentModel, { slot, name }: Component): Map<string, string | undefined> {
  if (slot !== "resource") return new Map();
  const bindings = [...resources.values()].flatMap(({ name: user, deps }) =>
    deps.map(({ target }) => ({ user, target })),
  );
  const users = groupBy(bindings, ({ target }) => target);
  const next = new Map<string, string | undefined>([[name, undefined]]);
  for (const needed of next.keys())
    for (const { user } of users.get(needed) ?? []) if (!next.has(user)) next.set(user, needed);
  return next;
}

/** The cycle that a dep of the component on `target` would close, spelt out. */
export function cycleThrough(model: DeploymentModel, component: Component, target: string): string | undefined {
  const next = dependentsOf(model, component);
  if (!next.has(target)) return undefined;
  const path = [component.name];
  for (let name: string | undefined = target; name !== undefined; name = next.get(name)) path.push(name);
  if (path.length > MAX_SPELT_CYCLE) path.splice(MAX_SPELT_CYCLE - 2, path.length - MAX_SPELT_CYCLE, "…");
  return path.join(" → ");
}
