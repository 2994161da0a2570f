import type { Plan } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import type { YamlChange } from "../../yaml/change.ts";
import type { DeploymentModel } from "../model.ts";
import type { Focus } from "../views/focus.ts";
import { type Destination, Draft } from "./draft.ts";
import type { KindRef } from "./palette.ts";
import type { PortRef } from "./ports.ts";
import { Refused, refused } from "./refusal.ts";
import {
  addAgent,
  addHook,
  addResource,
  changeValue,
  connect,
  deleteEntry,
  disconnect,
  duplicate,
  type EntryRef,
  idOfEntry,
} from "./resources.ts";
import { changeGraph, type StepGesture } from "./steps.ts";

export type Gesture =
  /** With a `port`, the new resource is bound to it. */
  | { readonly op: "add-resource"; readonly kind: KindRef; readonly name: string; readonly port?: PortRef }
  | { readonly op: "add-agent"; readonly kind: KindRef; readonly name: string }
  | { readonly op: "add-hook"; readonly kind: KindRef; readonly agent: string }
  | { readonly op: "connect"; readonly port: PortRef; readonly target: string }
  | { readonly op: "disconnect"; readonly port: PortRef }
  | { readonly op: "duplicate"; readonly entry: EntryRef }
  | { readonly op: "delete"; readonly entry: EntryRef; readonly withReferences: boolean }
  | { readonly op: "edit"; readonly changes: readonly YamlChange[] }
  | (StepGesture & { readonly agent: string });

export interface GesturePlan extends Plan {
  /** What the gesture made. */
  readonly made?: Focus;
}

/** The smallest edits that carry a gesture out, in the files where its values live. */
export function planGesture(
  tree: FileTree,
  model: DeploymentModel | undefined,
  gesture: Gesture,
  destination: Destination = {},
): GesturePlan {
  if (!model) return refused("A layer cannot be read, so nothing was changed. Mend its text first.");
  try {
    const draft = new Draft(tree, model, destination);
    const made = carryOut(draft, gesture);
    return { ...draft.finish(), made };
  } catch (thrown) {
    if (thrown instanceof Refused) return refused(thrown.message);
    throw thrown;
  }
}

function carryOut(draft: Draft, gesture: Gesture): Focus | undefined {
  switch (gesture.op) {
    case "add-resource":
      addResource(draft, gesture.kind, gesture.name, gesture.port);
      return { id: idOfEntry({ section: "resources", name: gesture.name }) };
    case "add-agent":
      addAgent(draft, gesture.kind, gesture.name);
      return { id: idOfEntry({ section: "agents", name: gesture.name }) };
    case "add-hook":
      addHook(draft, gesture.kind, gesture.agent);
      return { id: idOfEntry({ section: "agents", name: gesture.agent }) };
    case "duplicate":
      return { id: idOfEntry(duplicate(draft, gesture.entry)) };
    case "connect":
      connect(draft, gesture.port, gesture.target);
      return undefined;
    case "disconnect":
      disconnect(draft, gesture.port);
      return undefined;
    case "delete":
      deleteEntry(draft, gesture.entry, gesture.withReferences);
      return undefined;
    case "edit":
      for (const change of gesture.changes) changeValue(draft, change);
      return undefined;
    default: {
      const id = changeGraph(draft, gesture.agent, gesture);
      return id === undefined ? undefined : { agent: gesture.agent, id };
    }
  }
}
