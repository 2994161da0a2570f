import { anything, choice, list, map, record, required, text } from "../../schema/schema.ts";
import { KINDS } from "../kinds.ts";
import { SCHEMA_VERSION } from "./version.ts";

const SLOT_ID = text("The name of a slot's folder.", { role: "slot" });
const serial = list("Slots that run one after another, in this order.", SLOT_ID);
const parallel = list("Slots that run side by side.", SLOT_ID);

export const PIPELINES_SCHEMA = record("The order in which a core runs its slots.", {
  schema_version: SCHEMA_VERSION,
  bootstrap: record("Runs when a session starts.", { serial }),
  input: record("Runs on each message, before the model.", { serial, parallel }),
  output: record("Runs on each reply of the model.", { serial, parallel }),
});

const tools = (names: string): string[] => names.split(" ");

/** The built-in tools of each toolset. */
export const TOOLSETS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    "coding",
    tools(
      "read_file write_file patch search_files terminal web_extract skills_list skill_view skill_manage todo clarify session_search",
    ),
  ],
  [
    "demiurge_control",
    tools("tools_list task_list delegate_task task_status task_control yield_until evolve_core rollback_core"),
  ],
  ["schedule", tools("schedule_manage")],
]);

const open = { open: true };

export const AGENT_SCHEMA = record("A core's identity and settings.", {
  schema_version: anything("The version of this file's format."),
  agent: required(record("Who the core is.", { id: required(text("The core's name.")) }, open)),
  runtime: record(
    "How the core is run.",
    { surface_root: text("The folder of pipelines.yaml and the slots.", { default: "agent" }) },
    open,
  ),
  model: anything("The model that answers."),
  ui: anything("How the core is shown."),
  channels: map("The settings of each channel, by its name.", anything()),
  slots: record(
    "The folders that parts are loaded from.",
    {
      tools: text("The folder of tools. Without it, none are loaded."),
      skills: text("The folder of skills.", { default: "agent/skills" }),
      mcp: text("The folder of MCP servers.", { default: "agent/mcp" }),
      schedules: text("The folder of schedules.", { default: "agent/schedules" }),
    },
    open,
  ),
  tools: record(
    "The host's tools.",
    {
      toolsets: list("The sets of built-in tools to offer.", choice("A set of built-in tools.", [...TOOLSETS.keys()])),
    },
    open,
  ),
  approval: anything("Which calls need the user's consent."),
  capabilities: anything("What the core's parts may ask of the host."),
  dependencies: anything("How Python dependencies are supplied."),
});

const RECORDED_COMPONENT = record(
  "An installed component.",
  {
    kind: required(choice("What it is.", KINDS)),
    target: text("Where it is, from the core's folder."),
    target_core_id: text("The id of a child core."),
    slot_id: text("Its name in the pipeline."),
  },
  open,
);

export const RECORD_SCHEMA = record(
  "What is installed in a core. The installer writes it.",
  {
    schema_version: SCHEMA_VERSION,
    installed: list(
      "The packages, in order of installation.",
      record(
        "An installed package.",
        {
          package_id: required(text("The recipe's id.")),
          repository_alias: text("The alias of the repository that it came from."),
          components: list("What it installed.", RECORDED_COMPONENT),
          options: map("The answers, with secrets redacted.", anything()),
        },
        open,
      ),
    ),
  },
  open,
);
