import { ENGINE_KIND } from "../../deploy/catalog/agents.ts";
import type { KindInfo } from "../../deploy/catalog/fields.ts";
import { pairName } from "../../deploy/document/document.ts";
import { DOCUMENT_SCHEMA, HOOK_SLOTS } from "../../deploy/document/schema.ts";
import { NODE_CONFIGS } from "../../deploy/graph/schema.ts";
import { groupsOf, isPhase, KINDS } from "../../packages/kinds.ts";
import { OPTION_TYPES, RECIPE_SCHEMA } from "../../packages/schemas/recipe.ts";
import { childSchema } from "../../schema/schema.ts";
import type { Data } from "../../yaml/data.ts";
import { optionsFor, settingsSchemaOf, type Spot } from "../spot.ts";
import type { Stack } from "../stack.ts";
import type { Labelled } from "./offer.ts";
import { hole, requiredOf } from "./snippet.ts";
import { kindsFor } from "./values.ts";

/** A whole resource, agent, hook, node or other entry. One in a map has a key. */
export interface Entry extends Labelled {
  readonly key?: string;
  readonly data: Data;
}

const entry = (label: string, data: Data, doc?: string, key?: string): Entry => ({
  label,
  kind: "snippet",
  doc,
  key,
  data,
});

/** A name for a new resource of a kind, such as `bus` for an event.Bus. */
export function freshName({ resources }: Stack, kind: string): string {
  const stem =
    /\w*$/
      .exec(kind)![0]
      .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
      .toLowerCase() || "resource";
  let name = stem;
  for (let number = 2; resources.has(name); number++) name = `${stem}_${number}`;
  return name;
}

function depsAndSettings(info: KindInfo): Record<string, Data | undefined> {
  const deps = info.deps.filter(({ required }) => required).map(({ name }) => [name, hole()] as const);
  return { deps: deps.length > 0 ? new Map(deps) : undefined, settings: requiredOf(settingsSchemaOf(info)) };
}

const built = (info: KindInfo): Data => ({ kind: info.kind, impl: info.impl || undefined, ...depsAndSettings(info) });

/** The entries that could be added to a map. */
export function entriesForMap({ reading, path }: Spot): Entry[] {
  if (reading.schema !== DOCUMENT_SCHEMA || path.length !== 1) return [];
  const stack = reading.stack!;
  if (path[0] === "resources")
    return kindsFor(stack, "resource").map((info) =>
      entry(pairName(info), built(info), info.doc, hole(freshName(stack, info.kind))),
    );
  return (path[0] === "agents" ? stack.catalog : [])
    .filter(({ kind }) => kind === ENGINE_KIND)
    .map((info) =>
      entry(`agent (${info.impl})`, { card: { name: hole("Name") }, engine: built(info) }, info.doc, hole("agent")),
    );
}

/** The entries that could be added to a list. */
export function entriesForList({ reading, path, schema }: Spot): Entry[] {
  const [item] = optionsFor(childSchema(schema, 0), "map");
  if (item?.type !== "record") return [];
  const name = String(path.at(-1));
  const slot = reading.schema === DOCUMENT_SCHEMA && path.length === 3 && HOOK_SLOTS.find((each) => each === name);
  if (slot)
    return kindsFor(reading.stack!, slot).map((info) =>
      entry(`hook (${info.impl})`, { type: info.impl, ...depsAndSettings(info) }, info.doc),
    );
  if (item.fields.type?.role === "node-type")
    return [...NODE_CONFIGS].map(([type, config]) =>
      entry(`node (${type})`, { id: hole(type), type, config: requiredOf(config) }, config.doc),
    );
  if (schema === RECIPE_SCHEMA.fields.options) {
    return OPTION_TYPES.map((type) =>
      entry(`option (${type})`, {
        id: hole("name"),
        type,
        prompt: hole(),
        choices: type === "choice" ? [hole()] : undefined,
      }),
    );
  }
  if (schema === RECIPE_SCHEMA.fields.components) {
    return KINDS.map((kind) => {
      const pipeline = isPhase(kind) ? { group: groupsOf(kind)[0]!, append: true } : undefined;
      return entry(`component (${kind})`, { id: hole("name"), kind, source: hole(), pipeline });
    });
  }
  const fields = requiredOf(item);
  return fields ? [entry(`new entry (${Object.keys(fields).join(", ")})`, fields, item.doc)] : [];
}
