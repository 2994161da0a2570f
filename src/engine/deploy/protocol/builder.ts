import { error } from "../../text/diagnostic.ts";
import { byCodePoint } from "../../text/order.ts";
import { type AgentDefinition, type Component, type DeploymentDocument, partsOf } from "../document/document.ts";
import { type Report, throwOnError } from "../faults.ts";
import type { ExpandedScalar } from "../settings/expanded.ts";
import type { Machine, Scheme } from "../settings/schemes.ts";
import type { SourceOptions } from "../settings/sources.ts";
import { withSuggestions } from "../unknown-names.ts";
import { Constructor } from "./construct.ts";
import { BoundAgent, type Built, closeEach, Deployment, type OnStep, withRollback } from "./deployment.ts";
import type { External } from "./deps.ts";
import { cycleFault, isStore, orderResources, storesFirst } from "./order.ts";
import type { Factory, Registry } from "./registry.ts";

export interface BuilderOptions extends Machine, Omit<SourceOptions, "report"> {
  /** Milliseconds, for the cache of secrets. */
  readonly now: () => number;
  /** Added to the built-in schemes, or in their place; `null` disables one. */
  readonly schemes?: ReadonlyMap<string, Scheme | null>;
  readonly externals?: ReadonlyMap<string, External>;
  /** Stands in for a factory that is not registered. Without it, that is an error. */
  readonly fallback?: (component: Component) => Factory;
  /** By default the first error is thrown as a `DeployError`, and warnings are dropped. */
  readonly report?: Report;
  readonly onStep?: OnStep;
  readonly onExpand?: (node: ExpandedScalar) => void;
}

/** Assembles documents with the factories of a registry. Whatever a factory or a value throws is passed on. */
export class Builder {
  readonly #registry: Registry;
  readonly #options: BuilderOptions;
  readonly #report: Report;
  readonly #constructors = new WeakMap<Deployment, Constructor>();

  constructor(registry: Registry, options: BuilderOptions) {
    this.#registry = registry;
    this.#options = options;
    this.#report = options.report ?? throwOnError;
  }

  /** Builds and wires. On failure, nothing is left open. */
  deploy(document: DeploymentDocument): Deployment {
    const deployment = this.build(document);
    withRollback(
      () => this.wire(deployment),
      () => deployment.release(),
    );
    return deployment;
  }

  /** Constructs the resources in dependency order. On failure, closes what was built, in reverse. */
  build(document: DeploymentDocument): Deployment {
    const { externals, onStep } = this.#options;
    for (const name of externals?.keys() ?? []) {
      const resource = document.resources.get(name);
      if (resource)
        this.#report(error("deploy.duplicate", `"${name}" is both a resource and an external.`, resource.at));
    }
    const plan = orderResources(document.resources, externals?.keys() ?? []);
    for (const cycle of plan.cycles) this.#report(cycleFault(cycle));

    const deployment = new Deployment(document, plan, onStep);
    const known = { resources: () => document.resources.keys(), externals: () => externals?.keys() ?? [] };
    const report = this.#options.report ?? ((fault) => withSuggestions([fault], known).forEach(throwOnError));
    const constructor = new Constructor(this.#registry, this.#options, report, deployment);
    this.#constructors.set(deployment, constructor);
    // Past a cycle that `report` let pass, the blocked resources may have faults of their own.
    const sequence = plan.blocked.length === 0 ? plan.order : storesFirst(plan.order.concat(plan.blocked));
    const buildEach = (): Deployment => {
      for (const component of sequence) {
        onStep?.({ phase: "build", component });
        const built = constructor.construct(component);
        if (built) deployment.resources.set(component.name, built);
        if (isStore(component)) constructor.stores.add(component, built?.settings, built?.value ?? {}, this.#report);
      }
      return deployment;
    };
    return withRollback(buildEach, () => deployment.release());
  }

  /** Wires resources, binds agents, then calls the binders. On failure, closing is left to the caller. */
  wire(deployment: Deployment): void {
    for (const built of deployment.resources.values()) this.#wireOne(built);
    for (const agent of [...deployment.document.agents.values()].sort((a, b) => byCodePoint(a.name, b.name))) {
      deployment.agents.set(agent.name, this.bindAgent(deployment, agent));
    }
    for (const { component, value } of deployment.resources.values()) {
      if (!value.bindDeployment) continue;
      this.#options.onStep?.({ phase: "binder", component });
      value.bindDeployment(deployment);
    }
  }

  /** Binds one agent to a deployment's resources, without adding it. On failure, closes its parts in reverse. */
  bindAgent(deployment: Deployment, agent: AgentDefinition): BoundAgent {
    const constructor = this.#constructors.get(deployment);
    if (!constructor) throw new RangeError("This deployment comes from another builder.");
    const { onStep } = this.#options;
    if (!agent.engine) {
      this.#report(error("deploy.missing-engine", `The agent "${agent.name}" has no engine. Give it one.`, agent.at));
    }
    const parts: Built[] = [];
    const bindEach = (): BoundAgent => {
      for (const component of partsOf(agent)) {
        onStep?.({ phase: "bind", component });
        const built = constructor.construct(component);
        if (!built) continue;
        parts.push(built);
        if (component.slot !== "engine") this.#wireOne(built);
      }
      return new BoundAgent(agent, parts, onStep);
    };
    return withRollback(bindEach, () => closeEach(parts.toReversed(), onStep));
  }

  #wireOne({ component, value }: Built): void {
    if (!value.wire) return;
    this.#options.onStep?.({ phase: "wire", component });
    value.wire();
  }
}
