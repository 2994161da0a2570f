import { anything, choice, list, map, number, record, text } from "../../schema/schema.ts";

export const RISKS = ["low", "medium", "high", "critical"];
export const APPROVAL_POLICIES = ["auto", "prompt", "deny"];

const SHARED = {
  entrypoint: text("The Python function to call, as module:function."),
  description: text("What it does."),
  input_schema: map("A JSON Schema of its input.", anything()),
  capabilities: list("What it may ask of the host.", text()),
};

/** The only values of a slot that keep a core from loading. */
export const SLOT_POLICIES = {
  failure_policy: choice("Whether the turn goes on (soft) or stops (hard) when the slot fails.", ["soft", "hard"]),
  history_policy: choice("How what the slot adds is kept in the history.", ["persist", "model_hidden", "transient"]),
};

export const SLOT_SCHEMA = record("A step of the bootstrap, input or output pipeline.", {
  ...SHARED,
  ...SLOT_POLICIES,
  timeout_seconds: number("How long one run may take."),
  default_placement: text("Where what the slot adds goes, unless it says otherwise."),
});

export const TOOL_SCHEMA = record("A function that the model can call.", {
  ...SHARED,
  risk: choice("How much harm a call could do.", RISKS),
  capability: text("The capability that a call is approved under."),
  approval_policy: choice("Whether a call runs at once, asks first or is refused.", APPROVAL_POLICIES),
  display_policy: text("How much of a call the user sees."),
  model_output_policy: text("How much of the result the model sees."),
});
