import { badValue, type Fault } from "../../schema/check.ts";
import { boolean, choice, integer, list, map, number, record, type Schema, text } from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import { fieldOf, stringOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { cronFault } from "../cores/cron.ts";
import { APPROVAL_POLICIES, RISKS } from "./components.ts";

export type Coercion = "flag" | "seconds" | "loose" | "word" | "trimmed" | "textForm";

/** How Demiurge reads a field before it checks it. The schemas below describe the result. */
export interface Reading {
  readonly coercion?: Coercion;
  /** Null stands for the default. Anywhere else it is an error. */
  readonly nullable?: boolean;
  /** Empty and repeated items of the list are dropped. */
  readonly distinct?: boolean;
}

const read = (schema: Schema, reading: Reading): Schema & Reading => ({ ...schema, ...reading });
const flag = (doc: string, value: boolean): Schema => read(boolean(doc, { default: value }), { coercion: "flag" });
const loose = (doc: string): Schema => read(text(doc), { coercion: "loose", nullable: true });
const ANY_AS_TEXT = read(text(), { coercion: "textForm" });
const textMap = (doc: string): Schema => read(map(doc, ANY_AS_TEXT, { default: {} }), { nullable: true });
const toolNames = (doc: string): Schema =>
  read(list(doc, read(text(), { coercion: "trimmed" }), { default: [] }), { distinct: true });

function seconds(doc: string, value: number): Schema {
  const rule = (node: YamlNode, name: string): Fault | undefined =>
    Number(valueOf(node)) > 0 ? undefined : badValue(`${name} must be above 0.`, node);
  return read(number(doc, { default: value, rule }), { coercion: "seconds" });
}

function needs(node: YamlNode, field: string, because: string): Fault | undefined {
  return fieldOf(node, field) ? undefined : error("missing-field", `${because} needs "${field}". Add it.`, node);
}

function transportFault(node: YamlNode): Fault | undefined {
  const [transport, url] = [stringOf(fieldOf(node, "transport")), fieldOf(node, "url")];
  if (transport === "stdio") return needs(node, "command", "The transport stdio");
  if (transport !== "streamable_http") return undefined;
  if (!url) return needs(node, "url", "The transport streamable_http");
  return /^https?:\/\//.test(stringOf(url) ?? "")
    ? undefined
    : badValue("url must start with http:// or https://.", url);
}

function addressFault(node: YamlNode): Fault | undefined {
  const mode = stringOf(fieldOf(node, "mode")) ?? "local";
  if (mode === "telegram") return needs(node, "chat_id", "A telegram delivery");
  return mode === "local" || mode === "" ? undefined : needs(node, "target", "A delivery that is not local");
}

export const MCP_SCHEMA = record(
  "An MCP server whose tools the core may use.",
  {
    enabled: flag("Whether the server is used.", true),
    transport: choice("Start a program (stdio) or call a URL (streamable_http).", ["stdio", "streamable_http"], {
      default: "stdio",
    }),
    command: loose("The program to start, for stdio."),
    args: read(list("The program's arguments.", ANY_AS_TEXT, { default: [] }), { nullable: true }),
    env: textMap("Variables to set for the program."),
    cwd: loose("The folder to start the program in."),
    url: loose("The server's address, for streamable_http."),
    headers: textMap("Headers to send with each request."),
    tools: record(
      "Which of the server's tools to offer.",
      { include: toolNames("Offer only these."), exclude: toolNames("Never offer these.") },
      { default: {} },
    ),
    risk: choice("How much harm a call could do.", RISKS, { default: "medium" }),
    approval_policy: choice("Whether a call runs at once, asks first or is refused.", APPROVAL_POLICIES, {
      default: "prompt",
    }),
    capability: loose("The capability that a call is approved under."),
    connect_timeout_seconds: seconds("How long connecting may take.", 30),
    timeout_seconds: seconds("How long one call may take.", 60),
    supports_parallel_tool_calls: flag("Whether calls may overlap.", false),
  },
  { rule: transportFault },
);

const modules = (doc: string, slot: string): Schema =>
  list(doc, read(text(undefined, { notEmpty: true, role: "slot" }), { coercion: "trimmed" }), {
    min: 1,
    default: [slot],
  });

const CRON = text("When to run, as a cron expression.", {
  required: true,
  role: "cron",
  rule: (node, name) => {
    const fault = cronFault(stringOf(node)!);
    return fault === undefined ? undefined : badValue(`${name} is not a cron expression: ${fault}.`, node);
  },
});

const CHAT_ID = integer("The Telegram chat to send to.", {
  rule: (node, name) =>
    typeof valueOf(node) === "bigint" ? undefined : badValue(`${name} must be written without a point.`, node),
});

export const SCHEDULE_SCHEMA = record("A prompt that the core is given at set times.", {
  enabled: flag("Whether the schedule runs.", true),
  schedule: read(CRON, { coercion: "trimmed" }),
  prompt: read(text("What the core is asked.", { required: true, notEmpty: true }), { coercion: "trimmed" }),
  modules: record(
    "The slots that a run goes through.",
    { input: modules("Input slots.", "base_input"), output: modules("Output slots.", "base_output") },
    { default: {} },
  ),
  delivery: record(
    "Where the reply goes.",
    {
      mode: read(text("local, or the sort of channel to send by.", { default: "local", notEmpty: true }), {
        coercion: "word",
      }),
      channel: read(text("A channel of agent.yaml. The mode if left out."), { coercion: "word", nullable: true }),
      target: loose("The address within that channel."),
      chat_id: read(CHAT_ID, { nullable: true }),
    },
    { default: {}, rule: addressFault },
  ),
});
