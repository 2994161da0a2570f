import { badValue, type Fault, missingField } from "../../schema/check.ts";
import { boolean, choice, either, integer, list, map, number, record, required, text } from "../../schema/schema.ts";
import { fieldOf, itemsOf, nodeAt, valueOf, type YamlNode } from "../../yaml/node.ts";
import { isOpaque, knownText } from "../settings/expanded.ts";
import {
  builtIn,
  CAPABILITY_DEPS,
  closed,
  count,
  duration,
  type KindInfo,
  needs,
  open,
  repeats,
  requiredText,
  SOURCE_FIELDS,
  texts,
} from "./fields.ts";

export const ENGINE_KIND = "agent.Engine";
export const DEFAULT_SCRIPT_RUNTIME = "js";

const graphEngine = closed({
  // With any other keys the map is the graph itself: see GRAPH_SCHEMA.
  graph: required({
    ...either(
      "The agent's graph: a file, a map, or text that holds it.",
      text(undefined, { notEmpty: true }),
      open("The graph, or its file.", SOURCE_FIELDS),
    ),
    role: "graph",
  }),
  script_runtime_name: text("The runtime that script nodes must name.", { default: DEFAULT_SCRIPT_RUNTIME }),
  build: record("Limits on running the graph.", {
    max_iterations: count("How many nodes one run may execute."),
    max_node_retries: count("How often a failed node is tried again."),
    timeout: duration("How long one run may take; 0 is no limit.", "not negative"),
    run_end_publish_timeout: duration("How long announcing the end of a run may take.", "positive"),
    parallel: record("Runs branches at the same time.", {
      enabled: boolean("Allows it.", { default: false }),
      branch_timeout: duration("How long one branch may take; 0 is no limit.", "not negative"),
      max_concurrency: count("How many branches run at once."),
      max_branches: count("How many branches one fork may have."),
      merge_strategy: choice("Which branch wins when two write the same variable.", [
        "first_write_wins",
        "last_write_wins",
        "",
      ]),
    }),
  }),
});

const anyCase = (doc: string, words: readonly string[], fallback?: string) =>
  text(doc, {
    default: fallback,
    form: {
      pattern: new RegExp(`^(${words.join("|").replaceAll("+", "\\+")})$`, "i"),
      expected: `one of ${words.filter(Boolean).join(", ")}`,
    },
  });

const AUTH_FIELDS = new Map([
  ["bearer", ["token"]],
  ["basic", ["username", "password"]],
  ["custom", ["header", "value"]],
]);

function isSet(node: YamlNode | undefined): boolean {
  return node !== undefined && valueOf(node) !== "" && valueOf(node) !== false;
}

function authRules(auth: YamlNode, name: string): Fault[] {
  const scheme = fieldOf(auth, "scheme");
  const fields = isOpaque(scheme) ? [] : (AUTH_FIELDS.get(knownText(scheme)?.toLowerCase() || "bearer") ?? []);
  return fields.filter((field) => !isSet(fieldOf(auth, field))).map((field) => missingField(field, name, auth));
}

const a2aEngine = closed(
  {
    url: text("The remote agent's endpoint."),
    card_url: text("Where its card is fetched."),
    card: open("Its card, written here."),
    protocol: choice("The version of A2A to speak.", ["auto", "0.3", "1.0", ""], { default: "auto" }),
    stream: choice("Whether answers are streamed.", ["auto", "on", "off", ""], { default: "auto" }),
    poll_interval: duration("The wait between checks on a task that is not streamed.", "positive"),
    history_length: integer("How many earlier messages to ask for.", { orText: true }),
    headers: map("Headers for each request.", text()),
    accepted_output_modes: texts("Media types that the answer may have."),
    preferred_transports: list(
      "Transports to try, best first.",
      anyCase("A transport.", ["jsonrpc", "grpc", "http+json", "rest"]),
    ),
    auth: record(
      "How requests are authenticated.",
      {
        scheme: anyCase("Which credentials are sent.", [...AUTH_FIELDS.keys(), ""], "bearer"),
        token: text("The token (bearer)."),
        username: text("The user's name (basic)."),
        password: text("The user's password (basic)."),
        header: text("The header's name (custom)."),
        value: text("The header's value (custom)."),
      },
      { rule: authRules },
    ),
  },
  (node, name) =>
    ["url", "card_url", "card"].some((field) => isSet(fieldOf(node, field)))
      ? undefined
      : badValue(`${name} needs one of url, card_url and card.`, node),
);

const scope = required(
  record("Whose memory it is.", {
    runtime_id: requiredText("The application."),
    user_id: text("The user."),
    agent_id: text("The agent."),
  }),
);
const conversation_id = text("The conversation, if not the run's own.");

const output = (doc: string) =>
  requiredText(doc, { form: { pattern: /^(?!__)/, expected: "a name that does not start with __" } });

const QUERIES = {
  literal: text("Searches for this text.", { notBlank: true }),
  board: text("Searches for the text in this board variable.", { notBlank: true }),
  current_message: boolean("Searches for the user's message."),
  recent_only: boolean("Takes recent items without searching."),
};

const memoryContext = closed(
  {
    scope,
    query: required(
      record("What to recall: exactly one of these.", QUERIES, {
        rule: (node, name) =>
          Object.keys(QUERIES).filter((field) => isSet(fieldOf(node, field))).length === 1
            ? undefined
            : badValue(`${name} must set exactly one of ${Object.keys(QUERIES).join(", ")}.`, node),
      }),
    ),
    output: output("The board variable that gets the recalled items."),
    conversation_id,
    dataset_ids: list("The only datasets to search.", text(undefined, { notBlank: true }), {
      rule: (node, name) => repeats(itemsOf(node), "dataset", name),
    }),
    budget: record("Limits on what is recalled.", {
      max_tokens: count("At most this many tokens."),
      max_items: count("At most this many items."),
      max_chars: count("At most this many characters."),
    }),
    min_score: number("Drops items that match less well.", { min: 0, max: 1 }),
    render: record("Also turns the items into text.", {
      output: output("The board variable that gets the text."),
      gotmpl: required(open("The Go template that writes it.")),
    }),
  },
  (node, name) => {
    const rendered = nodeAt(node, ["render", "output"]);
    if (!rendered || !knownText(rendered) || knownText(rendered) !== knownText(fieldOf(node, "output")))
      return undefined;
    return badValue(`${name}.render.output must differ from output.`, rendered);
  },
);

const MEMORY = [needs("memory", "memory.Assembly")];

export const AGENT_KINDS: readonly KindInfo[] = [
  builtIn(`${ENGINE_KIND}/graph`, "Runs each turn as a graph of model, tool and script nodes.", graphEngine, [
    ...CAPABILITY_DEPS,
    { name: "script_runtime", type: "agent.ScriptRuntime" },
    { name: "node_type", type: "graph.NodeTypeRegistrar", many: true },
    { name: "script_bindings", type: "agent.ScriptBindings" },
  ]),
  builtIn(`${ENGINE_KIND}/a2a`, "Hands each turn to a remote agent over A2A.", a2aEngine),
  builtIn("hook.prepare/memory.context", "Recalls memories onto the board before a turn.", memoryContext, MEMORY),
  builtIn(
    "hook.commit/memory.turn",
    "Stores a finished turn in memory.",
    closed({
      scope,
      conversation_id,
      channel: text("The board channel whose messages are stored."),
    }),
    MEMORY,
  ),
];
