import { badValue } from "../../schema/check.ts";
import { integer, list, map, record, required, text } from "../../schema/schema.ts";
import { fieldOf, nodeAt, pairsOf, valueOf } from "../../yaml/node.ts";
import { duration, isLenientTrue, lenientBoolean, requiredText } from "../catalog/fields.ts";

const size = (doc: string, fallback: number, max?: number) =>
  integer(doc, { min: 1, max, orText: true, default: fallback });

export const RUNTIME_SCHEMA = record(
  "How sessions run, and which resources serve them.",
  {
    event_bus: requiredText("The event.Bus on which runs publish.", { role: "resource" }),
    checkpoint_store: text("The resource that keeps checkpoints of runs.", { role: "resource" }),
    sessions: record("Limits on sessions.", {
      idle_timeout: duration("How long an unused session is kept.", "positive", "10m"),
      sink_buffer: size("How many events wait for one listener.", 256, 1_048_576),
      speculative_buffer_events: size("How many events of an unconfirmed branch are held back.", 1024, 1_048_576),
      speculative_buffer_bytes: size("How many bytes of an unconfirmed branch are held back.", 1_048_576, 268_435_456),
      delivery_concurrency: size("How many deliveries to listeners run at once.", 8, 1024),
      max_sessions: size("How many sessions may be open.", 1024),
      resume: lenientBoolean("Continues interrupted runs from their checkpoints."),
    }),
    dynamic_catalog: record("Gives each session its own view of the tools.", {
      tools: required(
        map("The tool.Assembly of each agent.", text("A tool.Assembly.", { role: "resource" }), {
          key: text("An agent, or default for all others.", { role: "agent" }),
          rule: (node, name) => (pairsOf(node).length > 0 ? undefined : badValue(`${name} must not be empty.`, node)),
        }),
      ),
    }),
    external_deps: list(
      "Values that the application supplies, for deps to name.",
      record("One external.", {
        name: requiredText("The name that deps use.", { notBlank: true }),
        contract: requiredText("The dep type that it satisfies.", { notBlank: true }),
      }),
    ),
  },
  {
    rule(node, name) {
      const resume = nodeAt(node, ["sessions", "resume"]);
      if (!resume || !isLenientTrue(resume) || valueOf(fieldOf(node, "checkpoint_store"))) return undefined;
      return badValue(`${name}.sessions.resume needs a checkpoint_store. Name one.`, resume);
    },
  },
);
