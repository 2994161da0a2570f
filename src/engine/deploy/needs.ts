import type { NeedUse } from "../text/need.ts";
import { fieldOf, type ScalarNode } from "../yaml/node.ts";
import type { Component } from "./document/document.ts";
import type { StorageUse } from "./model.ts";
import type { Built } from "./protocol/deployment.ts";
import { type ExpandedScalar, shownText } from "./settings/expanded.ts";

/** What the expanded references expect from outside. */
export function needsOf(
  expanded: readonly ExpandedScalar[],
  secretFields: ReadonlySet<ScalarNode>,
  resources: ReadonlyMap<string, Built>,
): NeedUse[] {
  const needs: NeedUse[] = [];
  for (const node of expanded) {
    const { secret, steps } = node.expansion;
    const store = secret && resources.get(secret.store);
    for (const { variable, at } of steps) {
      if (store) needs.push({ ...addressIn(store, secret.name), secret: true, optional: false, at });
      else if (variable !== undefined)
        needs.push({ from: "env", name: variable, secret: secretFields.has(node), optional: false, at });
    }
  }
  return needs;
}

function addressIn({ component, settings }: Built, name: string): Pick<NeedUse, "from" | "name"> {
  const setting = (field: string): string => shownText(fieldOf(settings, field));
  if (component.impl === "env") return { from: "env", name };
  if (component.impl === "file") return { from: "file", name: `${setting("base").replace(/\/$/, "")}/${name}` };
  return { from: "store", name: `${setting("id") || component.name}.${name}` };
}

export function storageOf(resources: ReadonlyMap<string, Component>): StorageUse[] {
  const uses: StorageUse[] = [];
  for (const { name, kind, impl, at } of resources.values()) {
    if (kind === "checkpoint.Store" || kind === "agent.CheckpointStore")
      uses.push({ resource: name, keeps: "checkpoints", at });
    else if (kind === "workspace.Workspace" && impl === "local") uses.push({ resource: name, keeps: "workspace", at });
  }
  return uses;
}
