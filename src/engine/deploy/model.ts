import type { Diagnostic } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import type { Span } from "../text/span.ts";
import type { YamlNode } from "../yaml/node.ts";
import type { KindInfo } from "./catalog/fields.ts";
import type { Component, DeploymentDocument } from "./document/document.ts";
import type { AgentGraph } from "./graph/load.ts";
import type { Built, Step } from "./protocol/deployment.ts";
import type { DeclaredExternal } from "./runtime/runtime.ts";
import type { SourceUse } from "./settings/sources.ts";

export interface DeploymentAnalysis extends Rehearsal {
  readonly diagnostics: readonly Diagnostic[];
}

export interface Rehearsal {
  /** As they were reported: with repeats, and with no suggestion for a resource's name. */
  readonly faults: readonly Diagnostic[];
  /** There in spite of errors, unless a layer cannot be read at all. */
  readonly model: DeploymentModel | undefined;
  /** Every file that was read or looked for: layers, drydock.yaml, settings, graphs, prompts and scripts. */
  readonly files: readonly string[];
}

/** It holds real values of variables. Only what the functions of `views/` make of it may be shown or sent on. */
export interface DeploymentModel extends DeploymentDocument {
  /** The built-in kinds, then those of drydock.yaml. */
  readonly catalog: readonly KindInfo[];
  readonly externals: ReadonlyMap<string, DeclaredExternal>;
  /** The `runtime` section, expanded. */
  readonly runtime: YamlNode | undefined;
  /** Construction order. A resource that is on a cycle, or behind one, is not in it. */
  readonly order: readonly Component[];
  readonly cycles: readonly (readonly Component[])[];
  /** What the builder did, from the first construction to the last close. */
  readonly steps: readonly Step[];
  /** Each resource that has a kind and readable settings, by name. */
  readonly builtResources: ReadonlyMap<string, Built>;
  /** Likewise each agent's engine and hooks. */
  readonly builtAgents: ReadonlyMap<string, readonly Built[]>;
  /** By agent. */
  readonly graphs: ReadonlyMap<string, AgentGraph>;
  readonly sources: readonly SourceUse[];
  readonly needs: readonly NeedUse[];
  /** Whole scalars, quotes included. Also those that a later layer overrides, and the anchors of aliased ones. */
  readonly literalSecrets: readonly Span[];
  readonly storage: readonly StorageUse[];
}

/** A resource that writes to disk. */
export interface StorageUse {
  readonly resource: string;
  readonly keeps: "checkpoints" | "workspace";
  readonly at: Span;
}

/** A component's loaded and expanded settings. */
export function settingsOf(
  { builtResources, builtAgents }: DeploymentModel,
  component: Component,
): YamlNode | undefined {
  if (component.slot === "resource") return builtResources.get(component.name)?.settings;
  return builtAgents.get(component.name)?.find((part) => part.component === component)?.settings;
}
