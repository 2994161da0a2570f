import { badValue, missingField } from "../../schema/check.ts";
import { anything, boolean, integer, list, map, record, required, type Schema, text } from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import { fieldOf, pairOf, pairsOf, stringOf, type YamlNode } from "../../yaml/node.ts";
import { parseRef } from "./ref.ts";

/** An agent's lists of hooks in binding sequence, each with the kind of its hooks. */
export const HOOK_KINDS = {
  prepare: "hook.prepare",
  observe: "hook.observe",
  referees: "hook.referee",
  commit: "hook.commit",
} as const;

export type HookSlot = keyof typeof HOOK_KINDS;
export const HOOK_SLOTS = Object.keys(HOOK_KINDS) as HookSlot[];

const name = (doc: string) => text(doc, { notBlank: true });
const texts = (doc: string) => list(doc, text());

const ref = text("A resource or an external, or one of a resource's items as resource/item.", {
  role: "resource",
  rule: (node, field) =>
    parseRef(stringOf(node)!)
      ? undefined
      : error("bad-ref", `${field} has the ref "${stringOf(node)}". Write it as name or name/item.`, node),
});

const deps = map("What this needs: each of its kind's dep names, bound to a resource.", ref, {
  key: text("A dep that the kind declares. One that takes many is also written name.suffix.", {
    notBlank: true,
    role: "dep",
  }),
});

/** Their schema depends on the kind and impl beside them: see the catalog. */
export const SETTINGS = anything("What the factory is given, after ${…} references are expanded.", {
  role: "settings",
});
/** Opaque to the document: see RUNTIME_SCHEMA. */
export const RUNTIME = anything("How sessions run, and which resources serve them.", { role: "runtime" });

const kind = text("The family of the thing to build, such as event.Bus.", { role: "kind" });
const impl = text("Which implementation of the kind builds it.", { role: "impl" });

const resource = record("One shared value, built once and handed to whatever depends on it.", {
  kind: required({ ...kind, notEmpty: true }),
  impl,
  deps,
  settings: SETTINGS,
});

export const CAPABILITIES = record("Optional parts of the A2A protocol that the agent supports.", {
  streaming: boolean("Sends its answer piece by piece.", { default: false }),
  pushNotifications: boolean("Calls the client back when a task changes.", { default: false }),
  stateTransitionHistory: boolean("Keeps the states that a task went through.", { default: false }),
});

const card = record("How the agent presents itself to clients and other agents.", {
  name: required(name("The name that people see.")),
  description: text("What the agent is for."),
  defaultInputModes: texts("Media types that it accepts."),
  defaultOutputModes: texts("Media types that it answers in."),
  capabilities: CAPABILITIES,
  skills: list(
    "What it offers to do.",
    record("One thing that the agent can do.", {
      id: required(name("Identifies the skill.")),
      name: text("The name that people see."),
      description: text("What the skill does."),
      tags: texts("Words to find it by."),
      examples: texts("Requests that it handles."),
      inputModes: texts("Media types that it accepts, if not the card's."),
      outputModes: texts("Media types that it answers in, if not the card's."),
    }),
  ),
});

const hooks = (doc: string) =>
  list(
    doc,
    record("One hook. Its kind comes from the list that it is in.", {
      type: required(text("Which hook this is: the impl of the list's kind.", { notBlank: true, role: "impl" })),
      deps,
      settings: SETTINGS,
    }),
  );

/** An engine none of whose fields is set is no engine. */
export function hasEngine(agent: YamlNode): boolean {
  const engine = fieldOf(agent, "engine");
  const [kind, impl] = [stringOf(fieldOf(engine, "kind")), stringOf(fieldOf(engine, "impl"))];
  return Boolean(kind || impl || pairsOf(fieldOf(engine, "deps")).length > 0 || fieldOf(engine, "settings"));
}

const agent = record(
  "An agent: a card, an engine that runs its turns, and hooks around each turn.",
  {
    card: required(card),
    tools: texts("The only tools that the agent may call."),
    policy: record("Limits on a turn.", {
      max_revise: integer("How often a referee may send an answer back.", { min: 0, default: 0 }),
      artifact_channels: texts("Board channels whose messages are returned as artifacts."),
    }),
    engine: record("What runs the agent's turns.", { kind, impl, deps, settings: SETTINGS }),
    prepare: hooks("Hooks that set up the board before a turn."),
    observe: hooks("Hooks that watch a turn without changing it."),
    referees: hooks("Hooks that accept an answer or send it back."),
    commit: hooks("Hooks that store the outcome of a turn."),
  },
  {
    rule(node, field) {
      if (!hasEngine(node)) return undefined;
      const { key, value } = pairOf(node, "engine")!;
      const written = fieldOf(value, "kind");
      if (!written) return missingField("kind", `${field}.engine`, key);
      return stringOf(written) === "" ? badValue(`${field}.engine.kind must not be empty.`, written) : undefined;
    },
  },
);

/** A complete document: a first layer, or the outcome of merging. */
export const DOCUMENT_SCHEMA = record("A FlowCraft deployment: shared resources, and the agents that use them.", {
  version: required(text("The document's version, such as v1.", { notEmpty: true })),
  resources: map("Shared values by name, built in dependency order.", resource, { key: name("The resource's name.") }),
  agents: map("Agents by name.", agent, { key: name("The agent's name.") }),
  runtime: RUNTIME,
});

/** A later layer: the same fields and types, but nothing is required and values are judged after the merge. */
export const LAYER_SCHEMA: Schema = typesOnly(DOCUMENT_SCHEMA);

function typesOnly(schema: Schema): Schema {
  const described = { doc: schema.doc, role: schema.role, default: schema.default };
  switch (schema.type) {
    case "record": {
      const fields = Object.entries(schema.fields).map(([field, each]) => [field, typesOnly(each)] as const);
      return { ...described, type: "record", fields: Object.fromEntries(fields) };
    }
    case "map":
      return {
        ...described,
        type: "map",
        key: schema.key && { ...schema.key, notBlank: false },
        value: typesOnly(schema.value),
      };
    case "list":
      return { ...described, type: "list", item: typesOnly(schema.item) };
    case "either":
      return { ...described, type: "either", options: schema.options.map(typesOnly) };
    default:
      return { ...described, type: schema.type };
  }
}
