import { error } from "../../text/diagnostic.ts";
import { closestName } from "../../text/suggest.ts";
import { fieldOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import type { Component } from "../document/document.ts";
import type { Report } from "../faults.ts";
import { isOpaque, knownText, shownText } from "../settings/expanded.ts";
import { refusal, type Resolution } from "../settings/schemes.ts";
import type { Lifecycle } from "./registry.ts";
import { Secret } from "./secret.ts";

const CACHE_MILLISECONDS = 60_000;

interface Store {
  readonly resource: string;
  /** Its id for messages. */
  readonly shownId: string;
  readonly backend: Lifecycle;
  readonly cache: Map<string, { readonly value: string | undefined; readonly expires: number }>;
}

/** A deployment's secret stores, and the `${secret:…}` scheme over them. */
export class SecretStores {
  readonly #byId = new Map<string, Store>();
  readonly #now: () => number;
  #default: Store | undefined;
  /** Whether some store's id or default is not known, so that no address can be called wrong. */
  #incomplete = false;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** `settings` is absent if they could not be loaded. */
  add({ name, at }: Component, settings: YamlNode | undefined, backend: Lifecycle, report: Report): void {
    const [written, isDefault] = [fieldOf(settings, "id"), fieldOf(settings, "default")];
    const named = Boolean(knownText(written));
    const id = named ? knownText(written)! : name;
    const store: Store = { resource: name, shownId: named ? shownText(written) : name, backend, cache: new Map() };
    const holder = this.#byId.get(id);
    if (!settings || isOpaque(written)) this.#incomplete = true;
    else if (!holder) this.#byId.set(id, store);
    else {
      const message = `The store id "${store.shownId}" is taken by "${holder.resource}". Give one of them another id.`;
      report(error("deploy.duplicate", message, named ? written : at));
    }
    if (valueOf(isDefault) !== true) return;
    if (!this.#default) this.#default = store;
    else
      report(
        error(
          "deploy.duplicate",
          `"${this.#default.resource}" is already the default store. Only one can be.`,
          isDefault,
        ),
      );
  }

  readonly resolve = (path: string): Resolution => {
    const dot = path.indexOf(".");
    const [id, name] = dot > 0 ? [path.slice(0, dot), path.slice(dot + 1)] : [undefined, path];
    if (name === "") return refusal("deploy.bad-reference", `\${secret:${path}} has no secret name. Add one.`);
    const store = id === undefined ? this.#default : this.#byId.get(id);
    if (store) return { secret: new Secret(store.resource, name, () => this.#lookUp(store, name)) };
    if (this.#incomplete) return {};
    if (id === undefined) {
      return refusal(
        "deploy.unknown-store",
        `\${secret:${path}} needs a default store. Give a secret.Store default: true, or name one by its id.`,
      );
    }
    const meant = closestName(
      id,
      [...this.#byId.values()].map(({ shownId }) => shownId),
    );
    const advice = meant ? `Did you mean "${meant}"?` : "The part before the first dot is always a store's id.";
    return refusal("deploy.unknown-store", `No secret store has the id "${id}", as in \${secret:${path}}. ${advice}`);
  };

  #lookUp({ resource, backend, cache }: Store, name: string): string | undefined {
    const cached = cache.get(name);
    if (cached && this.#now() < cached.expires) return cached.value;
    if (!backend.lookUp) throw new Error(`The store "${resource}" cannot be read from here.`);
    const value = backend.lookUp(name);
    cache.set(name, { value, expires: this.#now() + CACHE_MILLISECONDS });
    return value;
  }
}
