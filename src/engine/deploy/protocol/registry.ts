import type { Place } from "../../text/diagnostic.ts";
import type { YamlNode } from "../../yaml/node.ts";
import { type Component, type Dep, pairName } from "../document/document.ts";
import type { Report } from "../faults.ts";
import type { SettingsValue } from "../settings/expanded.ts";
import type { Sources } from "../settings/sources.ts";
import type { Deployment } from "./deployment.ts";

export interface DepSpec {
  readonly name: string;
  readonly type: string;
  readonly required?: boolean;
  /** Also matches `name.anything`. */
  readonly many?: boolean;
}

export interface FactorySpec {
  readonly kind: string;
  readonly impl?: string;
  readonly deps?: readonly DepSpec[];
  /** The dep type that its values satisfy, where that is certain. It only ever causes a warning. */
  readonly provides?: string;
}

export interface Factory extends FactorySpec {
  /** Any dep, item and contract passes. */
  readonly unchecked?: boolean;
  /** Gives any object. The builder uses the members of `Lifecycle` that it has. */
  create(input: FactoryInput): object;
}

/** What a built value may offer to the builder. */
export interface Lifecycle {
  /** What `resource/item` refs can name. */
  readonly items?: ReadonlyMap<string, unknown>;
  /** Called once every resource is built. */
  wire?(): void;
  /** Called once every agent is bound. */
  bindDeployment?(deployment: Deployment): void;
  close?(): void;
  /** For a `secret.Store`: the value, or nothing if there is none. Throws if the store fails. */
  lookUp?(name: string): string | undefined;
}

export interface ResolvedDep {
  readonly dep: Dep;
  readonly spec: DepSpec | undefined;
  /** Absent only after a fault that `report` let pass. */
  readonly value: unknown;
}

export interface FactoryInput {
  readonly component: Component;
  /** The loaded and expanded settings, as a located tree. */
  readonly node: YamlNode;
  /** Where a missing setting is reported. */
  readonly owner: Place;
  readonly deps: readonly ResolvedDep[];
  readonly sources: Sources;
  readonly report: Report;
  /** The settings as plain data, with a `Secret` for each secret reference. */
  settings(): SettingsValue;
  dep(key: string): unknown;
  /** The values of a `many` dep, sorted by key. */
  many(name: string): unknown[];
}

/** Factories by their exact pair of kind and impl. */
export class Registry {
  readonly #byKind = new Map<string, Map<string, Factory>>();
  readonly #provided = new Set<string | undefined>();

  constructor(factories: Iterable<Factory> = []) {
    for (const factory of factories) this.register(factory);
  }

  /** Why `register` would throw. */
  refusal(spec: FactorySpec): string | undefined {
    if (spec.kind === "") return "A factory needs a kind.";
    if (this.find(spec.kind, spec.impl)) return `"${pairName(spec)}" is already registered.`;
    const names = new Set<string>();
    for (const { name, type } of spec.deps ?? []) {
      if (name === "") return `A dep of "${pairName(spec)}" has no name.`;
      if (type === "") return `The dep "${name}" has no type.`;
      if (name.endsWith(".")) return `The dep name "${name}" cannot end in a dot.`;
      if (names.has(name)) return `The dep "${name}" is declared twice.`;
      names.add(name);
    }
    return undefined;
  }

  register(factory: Factory): this {
    const refusal = this.refusal(factory);
    if (refusal) throw new RangeError(refusal);
    const impls = this.#byKind.get(factory.kind) ?? new Map<string, Factory>();
    this.#byKind.set(factory.kind, impls.set(factory.impl ?? "", factory));
    this.#provided.add(factory.provides);
    return this;
  }

  find(kind: string, impl = ""): Factory | undefined {
    return this.#byKind.get(kind)?.get(impl);
  }

  isProvided(type: string): boolean {
    return this.#provided.has(type);
  }
}
