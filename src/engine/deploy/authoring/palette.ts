import type { Data } from "../../yaml/data.ts";
import { fieldOf, valueOf } from "../../yaml/node.ts";
import { ENGINE_KIND } from "../catalog/agents.ts";
import type { KindInfo } from "../catalog/fields.ts";
import { SECRET_STORE } from "../document/document.ts";
import { HOOK_KINDS, HOOK_SLOTS, type HookSlot } from "../document/schema.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { categoryOf } from "../views/resource-graph.ts";
import { freeName } from "./names.ts";
import { mayProvide } from "./targets.ts";

export interface KindRef {
  readonly kind: string;
  readonly impl: string;
}

export interface PaletteEntry extends KindRef {
  readonly makes: "resource" | "agent" | "hook";
  readonly doc: string;
  readonly category: string;
  /** A free name to suggest. */
  readonly name: string;
}

const USUAL_NAMES = new Map([
  ["event.Bus", "events"],
  ["secret.Store", "secrets"],
  ["inference.Assembly", "infer"],
  ["sandbox.Runner", "sandbox"],
  ["tool.Assembly", "tools"],
  ["agent.ScriptRuntime", "scripts"],
  ["checkpoint.Store", "checkpoints"],
  ["agent.CheckpointStore", "checkpoints"],
  [ENGINE_KIND, "assistant"],
]);

export function hookSlotOf(kind: string): HookSlot | undefined {
  return HOOK_SLOTS.find((slot) => HOOK_KINDS[slot] === kind);
}

export function isResourceName({ resources, externals }: DeploymentModel, name: string): boolean {
  return resources.has(name) || externals.has(name);
}

/** The kinds to choose from; with a `type`, only the resources that may provide it. */
export function paletteOf(model: DeploymentModel, type?: string): PaletteEntry[] {
  const entryOf = ({ kind, impl, doc }: KindInfo): PaletteEntry => {
    const makes = kind === ENGINE_KIND ? "agent" : hookSlotOf(kind) ? "hook" : "resource";
    const usual = USUAL_NAMES.get(kind) ?? kind.split(".").at(-1)!.toLowerCase();
    const name = freeName(usual, (each) => (makes === "agent" ? model.agents.has(each) : isResourceName(model, each)));
    return { kind, impl, doc, makes, name, category: makes === "resource" ? categoryOf(kind) : "agent" };
  };
  const entries = model.catalog.filter((info) => mayProvide(info, type)).map(entryOf);
  const making = (what: PaletteEntry["makes"]): PaletteEntry[] => entries.filter(({ makes }) => makes === what);
  return type === undefined ? [...making("agent"), ...making("hook"), ...making("resource")] : making("resource");
}

/** Spells a name as variables are usually named. */
function variableName(...parts: readonly string[]): string {
  return parts.join("_").replace(/\W+/g, "_").toUpperCase();
}

/** What a new resource starts with, where it would be of no use without. */
export function firstSettings(model: DeploymentModel, { kind, impl }: KindRef, name: string): Data | undefined {
  if (kind === "inference.Provider")
    return { id: name, profiles: [{ secrets: { api_key: `\${env:${variableName(impl, "api_key")}}` } }] };
  const hasDefault = [...model.resources.values()].some(
    (each) => each.kind === SECRET_STORE && valueOf(fieldOf(settingsOf(model, each), "default")) === true,
  );
  return kind === SECRET_STORE && !hasDefault ? { default: true } : undefined;
}
