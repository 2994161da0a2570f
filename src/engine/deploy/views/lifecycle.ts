import type { Span } from "../../text/span.ts";
import { pairName, shortLabelOf } from "../document/document.ts";
import type { DeploymentModel } from "../model.ts";
import type { Step } from "../protocol/deployment.ts";
import { categoryOf, nodeIdOf } from "./resource-graph.ts";

export interface LifecycleStep {
  readonly phase: Step["phase"];
  /** Its node in the resource graph. */
  readonly node: string;
  /** A resource's name, or an agent's part such as `helper.commit[0]`. */
  readonly label: string;
  readonly detail: string;
  readonly category: string;
  readonly at: Span;
}

/** The builder's steps in the sequence in which it took them, without the resources that a cycle blocks. */
export function lifecycleOf({ steps, order }: DeploymentModel): LifecycleStep[] {
  const ordered = new Set(order);
  return steps
    .filter(({ component }) => component.slot !== "resource" || ordered.has(component))
    .map(({ phase, component }) => ({
      phase,
      node: nodeIdOf(component),
      label: shortLabelOf(component),
      detail: pairName(component),
      category: component.slot === "resource" ? categoryOf(component.kind) : "agent",
      at: component.at,
    }));
}
