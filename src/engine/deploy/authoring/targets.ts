import { groupBy } from "../../collections/group.ts";
import { BUILT_IN_KINDS, findKind } from "../catalog/catalog.ts";
import type { KindInfo } from "../catalog/fields.ts";
import { type Component, pairName, SECRET_STORE } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import type { DeclaredExternal } from "../runtime/runtime.ts";

/** What a dep can name. Broken text has this much too. */
export interface Bindable extends Pick<DeploymentModel, "catalog" | "resources"> {
  readonly externals: ReadonlyMap<string, Pick<DeclaredExternal, "shownName" | "contract">>;
}

type Holder = Pick<Component, "slot" | "name" | "kind">;

const MAX_SPELT_CYCLE = 12;
const BUILT_IN_TYPES = new Set(BUILT_IN_KINDS.map(({ kind }) => kind));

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
export function targetsOf(model: Bindable, type: string | undefined, holder?: Holder): Target[] {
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

/** Those that close no cycle. Without a holder, what `runtime` could name. */
export function targetsFor(model: Bindable, type: string | undefined, holder?: Holder): Target[] {
  const dependents = holder && dependentsOf(model, holder);
  return targetsOf(model, type, holder).filter(({ name }) => !dependents?.has(name));
}

/** The component and every resource that needs it, each with its next step towards the component. */
function dependentsOf({ resources }: Bindable, { slot, name }: Holder): Map<string, string | undefined> {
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
