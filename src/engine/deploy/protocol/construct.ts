import { describeNode } from "../../schema/check.ts";
import { error, type Place } from "../../text/diagnostic.ts";
import { byCodePoint } from "../../text/order.ts";
import { isNull, stringOf, type YamlNode } from "../../yaml/node.ts";
import { type Component, labelOf, pairName } from "../document/document.ts";
import type { Report } from "../faults.ts";
import { emptyMapAt } from "../nodes.ts";
import { disabledScheme, Expander } from "../settings/expand.ts";
import { type SettingsValue, settingsValue } from "../settings/expanded.ts";
import { baseScheme, envScheme, homeScheme, refusal, type Scheme } from "../settings/schemes.ts";
import { sourceReference, Sources } from "../settings/sources.ts";
import type { BuilderOptions } from "./builder.ts";
import type { Built, Deployment } from "./deployment.ts";
import { DepResolver } from "./deps.ts";
import { isStore } from "./order.ts";
import type { Factory, FactoryInput, Registry, ResolvedDep } from "./registry.ts";
import { SecretStores } from "./stores.ts";

const NO_SECRETS: Scheme = (path) =>
  refusal("deploy.misplaced-secret", `A store's own settings cannot hold \${secret:${path}}. Use \${env:…}.`);

/** Constructs the components of one deployment: factory, deps, settings, value. */
export class Constructor {
  readonly stores: SecretStores;
  readonly #registry: Registry;
  readonly #options: BuilderOptions;
  readonly #report: Report;
  readonly #deps: DepResolver;
  readonly #sources: Sources;
  readonly #expander: Expander;
  readonly #storeExpander: Expander;

  constructor(registry: Registry, options: BuilderOptions, report: Report, { document, resources }: Deployment) {
    this.#registry = registry;
    this.#options = options;
    this.#report = report;
    this.stores = new SecretStores(options.now);
    const externals = options.externals ?? new Map();
    this.#deps = new DepResolver({ registry, resources: document.resources, externals, built: resources, report });
    this.#sources = new Sources({ ...options, report });
    this.#expander = this.#expanderWith(this.stores.resolve);
    this.#storeExpander = this.#expanderWith(NO_SECRETS);
  }

  /** Nothing, if `report` let a fault pass that leaves no factory or no settings. */
  construct(component: Component): Built | undefined {
    const factory = this.#factoryOf(component);
    const deps = this.#deps.resolve(component, factory);
    const written = this.#load(component);
    const settings = written && (isStore(component) ? this.#storeExpander : this.#expander).expand(written);
    if (!factory || !settings) return undefined;
    const fromFile = component.slot === "resource" && sourceReference(component.settings?.value);
    const owner = fromFile ? { file: settings.file } : component.at;
    const value = factory.create(new Input(component, settings, owner, deps, this.#sources, this.#report));
    return { component, factory, settings, value };
  }

  #expanderWith(secret: Scheme): Expander {
    const options = this.#options;
    const home = homeScheme(options);
    const builtIn = Object.entries({ env: envScheme(options), base: baseScheme(options), home, secret });
    const schemes = new Map<string, Scheme | null>([...builtIn, ...(options.schemes ?? [])]);
    const tilde = schemes.get("home") ? home : () => disabledScheme("home");
    return new Expander({ ...options, schemes, tilde, defersBoard: true, report: this.#report });
  }

  #factoryOf(component: Component): Factory | undefined {
    const { slot, kind, impl, at } = component;
    // The document's schema has reported these.
    if (kind === "" || (slot !== "resource" && slot !== "engine" && impl.trim() === "")) return undefined;
    const factory = this.#registry.find(kind, impl) ?? this.#options.fallback?.(component);
    if (!factory)
      this.#report(error("deploy.unknown-kind", `No factory is registered for "${pairName(component)}".`, at));
    return factory;
  }

  #load(component: Component): YamlNode | undefined {
    const node = component.settings?.value;
    if (!node) return emptyMapAt(component.at);
    if (component.slot !== "resource") return isNull(node) ? emptyMapAt(component.at) : node;
    const reference = sourceReference(node);
    if (reference) return this.#sources.decode(reference, component, "settings");
    if (node.kind === "map" ? node.pairs.length > 0 : stringOf(node) !== undefined) return node;
    const found = node.kind === "map" ? "an empty map" : describeNode(node);
    const message = `${labelOf(component)}.settings cannot be ${found}. Give it fields, or remove the key.`;
    this.#report(error("deploy.bad-settings", message, component.settings!.key));
    return undefined;
  }
}

class Input implements FactoryInput {
  readonly component: Component;
  readonly node: YamlNode;
  readonly owner: Place;
  readonly deps: readonly ResolvedDep[];
  readonly sources: Sources;
  readonly report: Report;

  constructor(
    component: Component,
    node: YamlNode,
    owner: Place,
    deps: readonly ResolvedDep[],
    sources: Sources,
    report: Report,
  ) {
    this.component = component;
    this.node = node;
    this.owner = owner;
    this.deps = deps;
    this.sources = sources;
    this.report = report;
  }

  settings(): SettingsValue {
    return settingsValue(this.node);
  }

  dep(key: string): unknown {
    return this.deps.find(({ dep }) => dep.key === key)?.value;
  }

  many(name: string): unknown[] {
    return this.deps
      .filter(({ spec }) => spec?.name === name)
      .sort((a, b) => byCodePoint(a.dep.key, b.dep.key))
      .map(({ value }) => value);
  }
}
