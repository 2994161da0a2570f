import { anything, list, record, type RecordSchema, required, text } from "../../schema/schema.ts";
import { fieldOf, itemsOf } from "../../yaml/node.ts";
import { open, repeats, requiredText, source, SOURCE_FIELDS } from "../catalog/fields.ts";

/** The target of an edge that ends the run. */
export const END = "__end__";

const messages_channel = "The board channel that holds the conversation.";

/** The `config` of each built-in type of node. */
export const NODE_CONFIGS: ReadonlyMap<string, RecordSchema> = new Map([
  [
    "inference",
    open("Asks a model, and adds its answer to the conversation.", {
      model: anything("The model, as {id: {provider, name}, profile}. Without it, the router chooses."),
      system_prompt: source("The instructions that go before the conversation."),
      messages_channel: anything(messages_channel),
      output_key: anything("The variable that gets the answer."),
      usage_key: anything("The variable that gets the count of tokens."),
      tool_pending_key: anything("The variable that says whether the model called a tool."),
      recover_pending_key: anything("The variable that says whether a call of an unknown tool is being recovered."),
      recover_count_key: anything("The variable that counts those recoveries."),
      undefined_tool_recovery: anything("What happens when the model calls a tool that it was not given."),
      stream: anything("Publishes the answer as it arrives."),
      tools: anything("The tools that the model may call."),
      all_tools: anything("Offers every tool."),
      tool_choice: anything("Whether the model must call a tool, and which."),
      intent: anything("What kind of answer is wanted."),
      extensions: anything("Options for particular providers."),
      model_hint: anything("The model that the router should prefer."),
      request_metadata: anything("Labels sent with the request."),
      stream_failure_policy: anything("What happens to an answer that breaks off."),
    }),
  ],
  [
    "tool",
    record("Runs the tool calls of the last message.", {
      messages_channel: text(messages_channel),
      results_key: text("The variable that gets the results."),
    }),
  ],
  [
    "script",
    record("Runs a script against the board.", {
      runtime: requiredText("The engine's script_runtime_name."),
      name: text("The script's name in logs."),
      source: source("The script."),
      config: open("Values that the script can read."),
    }),
  ],
]);

const nodeId = (doc: string) => requiredText(doc, { role: "graph-node" });

const node = record("One step of the agent.", {
  id: requiredText("The name by which edges refer to the node."),
  type: requiredText("inference, tool, script, or a type that a node_type dep adds.", { role: "node-type" }),
  config: { ...open("The options of the node's type."), role: "node-config" },
  skip_condition: text("An expression; the node is passed over when it is true."),
});

const edge = record("A way from one node to the next.", {
  from: nodeId("The node that it leaves."),
  to: nodeId(`The node that it leads to, or ${END}.`),
  condition: text("An expression; the edge is taken only when it is true."),
});

export const GRAPH_SCHEMA = record("An agent's graph: what it does in one turn.", {
  name: requiredText("The graph's name."),
  version: text("The graph's version."),
  entry: nodeId("The node at which a run starts."),
  nodes: required(
    list("The steps.", node, {
      min: 1,
      rule: (nodes, name) =>
        repeats(
          itemsOf(nodes).map((each) => fieldOf(each, "id")),
          "id",
          name,
        ),
    }),
  ),
  edges: list("The ways between the steps.", edge),
});

/** Every key that means something in a graph. Any other may have come from a variable. */
export const FIELD_NAMES: ReadonlySet<string> = new Set(
  [GRAPH_SCHEMA, node, edge, ...NODE_CONFIGS.values(), { fields: SOURCE_FIELDS }].flatMap(({ fields }) =>
    Object.keys(fields),
  ),
);
