import { nearestConfig } from "../../config/config.ts";
import { targetsFor } from "../../deploy/authoring/targets.ts";
import { ENGINE_KIND } from "../../deploy/catalog/agents.ts";
import { BUILT_IN_KINDS } from "../../deploy/catalog/catalog.ts";
import type { KindInfo } from "../../deploy/catalog/fields.ts";
import { HOOK_KINDS } from "../../deploy/document/schema.ts";
import { END, NODE_CONFIGS } from "../../deploy/graph/schema.ts";
import { specFor } from "../../deploy/protocol/deps.ts";
import { parentOf, relativePath } from "../../files/path.ts";
import type { Schema } from "../../schema/schema.ts";
import { type EnvironmentPolicy, readPolicies } from "../../spec/policy.ts";
import { PROVIDER_NAMES } from "../../spec/provider.ts";
import { PASSED_OVER } from "../../workspace/recognise.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fieldOf, itemsOf, type ScalarValue, stringOf, type YamlNode } from "../../yaml/node.ts";
import { cronInWords } from "../cron-words.ts";
import { baseOf } from "../names/mentions.ts";
import type { Reading } from "../reading.ts";
import { fieldOfEach, graphAround, type Holder, optionsFor, type Spot } from "../spot.ts";
import type { Stack } from "../stack.ts";
import type { Labelled } from "./offer.ts";
import { slotsFor } from "./slots.ts";

/** A scalar that could be written. Its value is its label, unless it is given. */
export interface Choice extends Labelled {
  readonly value?: ScalarValue;
}

const named = (label: string, detail?: string, doc?: string): Choice => ({ label, kind: "name", detail, doc });
const word = (label: string, detail?: string, doc?: string): Choice => ({ label, kind: "value", detail, doc });
const BOOLEANS = [true, false].map((value): Choice => ({ ...word(String(value)), value }));

const RUNTIME_TYPES = new Map<unknown, string>([
  ["event_bus", "event.Bus"],
  ["checkpoint_store", "agent.CheckpointStore"],
  ["dynamic_catalog", "tool.Assembly"],
]);

/** The kinds that can stand in a slot. */
export function kindsFor({ catalog }: Stack, slot: Holder["slot"]): KindInfo[] {
  if (slot !== "resource" && slot !== "engine") return catalog.filter(({ kind }) => kind === HOOK_KINDS[slot]);
  const others = catalog.filter(({ kind }) => !kind.startsWith("hook."));
  // An application's own engines may have any kind.
  return slot === "engine"
    ? others.filter((each) => each.kind === ENGINE_KIND || !BUILT_IN_KINDS.some(({ kind }) => kind === each.kind))
    : others.filter(({ kind }) => kind !== ENGINE_KIND);
}

export function policyOf({ tree, file }: Reading): EnvironmentPolicy | undefined {
  return readPolicies(nearestConfig(tree, parentOf(file))).policies.get(file);
}

export function optionsOf({ root }: Reading): Map<string, YamlNode> {
  const options = itemsOf(fieldOf(root, "options"));
  return new Map(
    options.flatMap((node) => [stringOf(fieldOf(node, "id")) ?? []].flat().map((id) => [id.trim(), node])),
  );
}

const BY_ROLE: Record<string, (spot: Spot, workspace: Workspace) => Choice[]> = {
  kind({ reading, holder }) {
    const kinds = kindsFor(reading.stack!, holder!.slot);
    return [...new Set(kinds.map(({ kind }) => kind))].map((kind) => {
      const own = kinds.filter((each) => each.kind === kind);
      return word(kind, own.map(({ impl }) => impl).join(", "), own.map(({ doc }) => doc).join("\n"));
    });
  },
  impl: ({ reading, holder }) =>
    reading.stack!.catalog.flatMap(({ kind, impl, doc }) =>
      kind === holder?.kind && impl ? word(impl, undefined, doc) : [],
    ),
  dep: ({ holder }) =>
    (holder?.info?.deps ?? []).map(({ name, type, required }) => named(name, required ? `${type}, required` : type)),
  resource({ reading, holder, path }) {
    const type = holder ? specFor(String(path.at(-1)), holder.info?.deps ?? [])?.type : RUNTIME_TYPES.get(path[1]);
    return targetsFor(reading.stack!, type, holder).map(({ ref, detail }) => named(ref, detail));
  },
  agent: ({ reading }) => [
    ...[...reading.stack!.agents.keys()].map((name) => named(name)),
    word("default", "all others"),
  ],
  "graph-node": (spot) => [
    ...fieldOfEach(fieldOf(graphAround(spot).node, "nodes"), "id").map((id) => named(id)),
    ...(spot.path.at(-1) === "to" ? [word(END, "ends the run")] : []),
  ],
  "node-type": ({ reading }) => [
    ...[...NODE_CONFIGS].map(([type, { doc }]) => word(type, undefined, doc)),
    ...[...reading.stack!.resources.values()].flatMap(({ kind, name, settings }) => {
      const type = kind === "graph.NodeType" && stringOf(fieldOf(settings?.value, "type"));
      return type ? named(type, `from ${name}`) : [];
    }),
  ],
  option: ({ reading }) =>
    [...optionsOf(reading)].map(([id, node]) =>
      named(id, stringOf(fieldOf(node, "type")), stringOf(fieldOf(node, "prompt"))),
    ),
  slot: (spot, workspace) => [...slotsFor(workspace, spot)].map(([name, folder]) => named(name, parentOf(folder))),
  capability({ reading: { tree, file } }) {
    const catalog = fieldOf(nearestConfig(tree, parentOf(file))?.document.partial, "capabilities");
    return fieldOfEach(catalog, "id").map((id) => named(id));
  },
  variable: ({ reading }) => (policyOf(reading)?.secret_names ?? []).map((name) => named(name)),
  provider: () => PROVIDER_NAMES.map((name) => word(name)),
  duration: () => ["500ms", "30s", "5m", "1h"].map((each) => word(each)),
  cron: () =>
    ["0 9 * * *", "0 9 * * mon-fri", "*/15 * * * *", "0 0 1 * *"].map((each) => word(each, cronInWords(each))),
};

/** The names that a key or a value of this role could be. */
export function choicesByRole(workspace: Workspace, spot: Spot, role: string | undefined): Choice[] {
  const base = baseOf(spot, role);
  if (!base) return role !== undefined && Object.hasOwn(BY_ROLE, role) ? BY_ROLE[role]!(spot, workspace) : [];
  const { tree, file } = spot.reading;
  const isChild = role === "source" || role === "slot";
  const entries = isChild
    ? tree.list(base.folder)
    : tree
        .walk(base.folder, (name) => PASSED_OVER.has(name))
        .filter(([path, { kind }]) => path !== file && (kind === "folder") === (role === "folder"))
        .map(([path, entry]) => [relativePath(base.folder, path), entry] as const);
  return entries.map(([label, { kind }]) => ({ label, kind: kind === "folder" ? "folder" : "file" }));
}

function choicesBySchema(schema: Schema): Choice[] {
  if (schema.type === "boolean") return BOOLEANS;
  if (schema.type === "text" && schema.choices) return schema.choices.filter(Boolean).map((each) => word(each));
  const { default: value } = schema;
  if (typeof value !== "string" && typeof value !== "number") return [];
  return [{ ...word(String(value), "default"), value: Number.isInteger(value) ? BigInt(value) : value }];
}

/** What an option can be answered with, for a condition on it or for its default. */
function answersAt({ reading, parent, path }: Spot): Choice[] {
  const isCondition = parent?.schema?.type === "map" && parent.schema.key?.role === "option";
  const isDefault = path.length === 3 && path[0] === "options" && path[2] === "default";
  const option = isCondition ? optionsOf(reading).get(String(path.at(-1))) : isDefault ? parent?.node : undefined;
  if (stringOf(fieldOf(option, "type")) === "bool") return BOOLEANS;
  return itemsOf(fieldOf(option, "choices")).flatMap((choice) => {
    const value = stringOf(fieldOf(choice, "value") ?? choice);
    return value === undefined ? [] : word(value, stringOf(fieldOf(choice, "description")));
  });
}

/** The scalars that could stand at a spot. */
export function choicesAt(workspace: Workspace, spot: Spot): Choice[] {
  const all = [
    ...choicesByRole(workspace, spot, spot.schema?.role),
    ...optionsFor(spot.schema, "scalar").flatMap(choicesBySchema),
    ...answersAt(spot),
  ];
  return [...new Map(all.map((choice) => [choice.label, choice])).values()];
}
