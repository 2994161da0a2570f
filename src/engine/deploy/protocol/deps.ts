import { type Diagnostic, error, warning } from "../../text/diagnostic.ts";
import { suggesting } from "../../text/suggest.ts";
import { withArticle } from "../../text/words.ts";
import { type Component, type Dep, labelOf, pairName } from "../document/document.ts";
import type { Report } from "../faults.ts";
import { atUnknownName } from "../unknown-names.ts";
import type { Built } from "./deployment.ts";
import { isStore } from "./order.ts";
import type { DepSpec, Factory, Registry, ResolvedDep } from "./registry.ts";

/** A value that the caller owns. Deps can name it; it is never built, wired or closed. */
export interface External {
  /** The dep type that it satisfies. Absent if that is not known yet. */
  readonly contract: string | undefined;
  /** The contract for messages, if it came from a variable. */
  readonly shownContract?: string;
  readonly value: unknown;
}

export interface DepScope {
  readonly registry: Registry;
  readonly resources: ReadonlyMap<string, Component>;
  readonly externals: ReadonlyMap<string, External>;
  readonly built: ReadonlyMap<string, Built>;
  readonly report: Report;
}

/** Checks a component's deps against its factory, and finds their values. */
export class DepResolver {
  readonly #scope: DepScope;

  constructor(scope: DepScope) {
    this.#scope = scope;
  }

  resolve(component: Component, factory: Factory | undefined): ResolvedDep[] {
    const specs = factory && !factory.unchecked ? (factory.deps ?? []) : undefined;
    const resolved: ResolvedDep[] = [];
    for (const dep of component.deps) {
      const spec = specs && specFor(dep.key, specs);
      const value = this.#valueOf(component, dep, spec);
      if (spec || !specs) resolved.push({ dep, spec, value });
      else this.#scope.report(this.#undeclared(component, dep, specs));
    }
    for (const spec of specs ?? []) {
      if (!spec.required || component.deps.some(({ key }) => matches(key, spec))) continue;
      const message = `${labelOf(component)} lacks the required dep "${spec.name}". Bind it to ${withArticle(spec.type)} under deps.`;
      this.#scope.report(error("deploy.missing-dep", message, component.at));
    }
    return resolved;
  }

  #undeclared(component: Component, { key, keyAt, target }: Dep, specs: readonly DepSpec[]): Diagnostic {
    const resource = target === undefined ? undefined : this.#scope.resources.get(target);
    const fault = `${pairName(component)} has no dep "${key}".`;
    if (resource && isStore(resource)) {
      return warning(
        "ordering-dep",
        `${fault} It only orders the build, and stores come first anyway. Remove it.`,
        keyAt,
      );
    }
    const names = specs.map(({ name }) => name);
    const takes = names.length === 0 ? "It takes no deps." : `It takes ${names.join(", ")}.`;
    return suggesting(error("deploy.undeclared-dep", `${fault} ${takes}`, keyAt), key, names);
  }

  #valueOf(component: Component, dep: Dep, spec: DepSpec | undefined): unknown {
    const { registry, resources, externals, built, report } = this.#scope;
    const { key, target, item, targetAt } = dep;
    if (target === undefined) return undefined;
    const resource = resources.get(target);
    if (!resource) {
      const external = externals.get(target);
      const fault = external ? externalFault(dep, spec, external) : unknownTarget(target, dep);
      if (fault) report(fault);
      return external?.value;
    }
    if (isStore(component) && !isStore(resource)) {
      report(
        error(
          "deploy.store-dep",
          `A secret store is built first, so it cannot need the resource "${target}".`,
          targetAt,
        ),
      );
    }
    const needed = built.get(target);
    if (item !== undefined) return needed && this.#itemOf(needed, item, dep);
    const provides = (needed?.factory ?? registry.find(resource.kind, resource.impl))?.provides;
    if (spec && provides !== undefined && provides !== spec.type && registry.isProvided(spec.type)) {
      report(
        warning(
          "dep-type",
          `The dep "${key}" wants ${withArticle(spec.type)}, but "${target}" is ${withArticle(provides)}.`,
          targetAt,
        ),
      );
    }
    return needed?.value;
  }

  #itemOf({ component, factory, value: { items } }: Built, item: string, { targetAt }: Dep): unknown {
    if (items?.has(item) || factory.unchecked) return items?.get(item);
    const names = [...(items?.keys() ?? [])];
    const has = names.length === 0 ? "It exposes no items." : `It has ${names.join(", ")}.`;
    const ref = (name: string): string => `${component.name}/${name}`;
    const fault = error(
      "deploy.unknown-item",
      `The ref "${ref(item)}" names no item of "${component.name}". ${has}`,
      targetAt,
    );
    this.#scope.report(suggesting(fault, ref(item), names.map(ref)));
    return undefined;
  }
}

function unknownTarget(target: string, { item, targetAt }: Dep): Diagnostic {
  const written = item === undefined ? "" : `, as in "${target}/${item}"`;
  const fault = error("deploy.unknown-dependency", `No resource is named "${target}"${written}.`, targetAt);
  return atUnknownName(fault, { name: target, item, orExternal: true });
}

function matches(key: string, { name, many }: DepSpec): boolean {
  return key === name || (many === true && key[name.length] === "." && key.startsWith(name));
}

export function specFor(key: string, specs: readonly DepSpec[]): DepSpec | undefined {
  return specs.find(({ name }) => name === key) ?? specs.find((spec) => matches(key, spec));
}

function externalFault(dep: Dep, spec: DepSpec | undefined, external: External): Diagnostic | undefined {
  const { key, target, item, targetAt } = dep;
  const { contract, shownContract = contract } = external;
  if (item !== undefined) {
    return error(
      "deploy.unknown-item",
      `The ref "${target}/${item}" names an item, but an external has none.`,
      targetAt,
    );
  }
  if (!spec || contract === undefined || contract === spec.type) return undefined;
  const message = `The dep "${key}" wants "${spec.type}", but the external "${target}" has the contract "${shownContract}".`;
  return error("deploy.contract", message, targetAt);
}
