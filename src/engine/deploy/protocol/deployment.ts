import type { YamlNode } from "../../yaml/node.ts";
import type { AgentDefinition, Component, DeploymentDocument } from "../document/document.ts";
import type { BuildOrder } from "./order.ts";
import type { Factory, Lifecycle } from "./registry.ts";

/** A component with what its factory made of it. */
export interface Built {
  readonly component: Component;
  readonly factory: Factory;
  /** Loaded and expanded. */
  readonly settings: YamlNode;
  readonly value: Lifecycle;
}

/** One thing that the builder did. `build` is a resource's construction, `bind` an engine's or a hook's. */
export interface Step {
  readonly phase: "build" | "wire" | "bind" | "binder" | "close";
  readonly component: Component;
}

export type OnStep = (step: Step) => void;

/** Closes each in turn, whatever happens, and gives what was thrown. */
export function closeEach(parts: readonly Built[], onStep: OnStep | undefined): unknown[] {
  const failures: unknown[] = [];
  for (const { component, value } of parts) {
    onStep?.({ phase: "close", component });
    try {
      value.close?.();
    } catch (thrown) {
      failures.push(thrown);
    }
  }
  return failures;
}

function throwTogether(failures: readonly unknown[]): void {
  if (failures.length > 0) throw new AggregateError(failures, "Not everything could be closed.");
}

/** Runs `work`. If it throws, `undo` runs first, and what that throws is passed on beside the cause. */
export function withRollback<Result>(work: () => Result, undo: () => readonly unknown[]): Result {
  try {
    return work();
  } catch (cause) {
    const failures = undo();
    if (failures.length === 0) throw cause;
    throw new AggregateError([cause, ...failures], "The deployment failed, and so did its rollback.", { cause });
  }
}

export class BoundAgent {
  readonly definition: AgentDefinition;
  /** The engine, then the hooks in binding sequence. */
  readonly parts: readonly Built[];
  readonly #onStep: OnStep | undefined;
  #closed = false;

  constructor(definition: AgentDefinition, parts: readonly Built[], onStep?: OnStep) {
    this.definition = definition;
    this.parts = parts;
    this.#onStep = onStep;
  }

  /** Like `close`, but gives the failures instead of throwing them. */
  release(): unknown[] {
    if (this.#closed) return [];
    this.#closed = true;
    return closeEach(this.parts, this.#onStep);
  }

  close(): void {
    throwTogether(this.release());
  }
}

/** What a builder made of a document. */
export class Deployment {
  readonly document: DeploymentDocument;
  readonly plan: BuildOrder;
  /** In construction order. */
  readonly resources = new Map<string, Built>();
  /** By name; filled by wiring. */
  readonly agents = new Map<string, BoundAgent>();
  readonly #onStep: OnStep | undefined;
  #closed = false;

  constructor(document: DeploymentDocument, plan: BuildOrder, onStep?: OnStep) {
    this.document = document;
    this.plan = plan;
    this.#onStep = onStep;
  }

  /** Like `close`, but gives the failures instead of throwing them. */
  release(): unknown[] {
    if (this.#closed) return [];
    this.#closed = true;
    const failures = closeEach([...this.resources.values()].reverse(), this.#onStep);
    return failures.concat([...this.agents.values()].flatMap((agent) => agent.release()));
  }

  /** Closes resources in reverse, then agents, once. Throws an `AggregateError` after trying them all. */
  close(): void {
    throwTogether(this.release());
  }
}
