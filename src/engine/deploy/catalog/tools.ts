import { badValue, type Fault, missingField } from "../../schema/check.ts";
import { anything, boolean, choice, integer, list, map, record, required, text } from "../../schema/schema.ts";
import { fieldOf, itemsOf, pairOf, pairsOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { knownText } from "../settings/expanded.ts";
import {
  builtIn,
  closed,
  duration,
  IGNORED_SETTINGS,
  type KindInfo,
  lenientBoolean,
  needs,
  needsMany,
  NO_SETTINGS,
  open,
  repeats,
  requiredText,
  texts,
} from "./fields.ts";

/** The fields of each transport; it requires the first. */
const TRANSPORT_FIELDS = new Map([
  ["stdio", ["command", "args", "env"]],
  ["http", ["url", "headers"]],
]);

function transportRules(server: YamlNode, name: string): Fault[] {
  const transport = knownText(fieldOf(server, "transport")) ?? "";
  if (!TRANSPORT_FIELDS.has(transport)) return [];
  const isSet = (field: string): boolean => {
    const node = fieldOf(server, field);
    return Boolean(valueOf(node)) || pairsOf(node).length + itemsOf(node).length > 0;
  };
  return [...TRANSPORT_FIELDS].flatMap(([owner, fields]) => {
    if (owner === transport) return isSet(fields[0]!) ? [] : [missingField(fields[0]!, name, server)];
    return fields
      .filter(isSet)
      .map((field) =>
        badValue(`${name}.${field} is only for the ${owner} transport. Remove it.`, pairOf(server, field)!.key),
      );
  });
}

const server = record(
  "One MCP server.",
  {
    name: requiredText("The server's name.", { notBlank: true }),
    transport: required(choice("Whether it is a child process or a web address.", [...TRANSPORT_FIELDS.keys()])),
    command: text("The program to start (stdio)."),
    args: texts("The program's arguments (stdio)."),
    env: map("The program's environment variables (stdio).", text()),
    url: text("The server's address (http)."),
    headers: map("Headers for each request (http).", text()),
    http_timeout: duration("How long one request may take.", "positive"),
    prefix: text("Goes before the names of its tools."),
    liveness: text("How the connection is checked for life."),
    resources: lenientBoolean("Also offers the server's resources as tools."),
    required: lenientBoolean("Whether the application cannot do without this server."),
  },
  { rule: transportRules },
);

const exposure = (doc: string) => choice(doc, ["always", "direct", "deferred", "hidden"]);

const dynamic = open("Shows the model only some tools, and lets it search for the rest.", {
  default: exposure("How a tool is shown unless exposures names it."),
  exposures: map("How each named tool is shown.", exposure("How this tool is shown.")),
  budget: anything("Limits on the tool definitions in one request."),
  selected_retention: anything("How many rounds a chosen tool stays in view."),
  recent_window: anything("How many rounds a used tool stays in view."),
  search_with_load: anything("Loads deferred tools before a search."),
  discovery: anything("Limits on the tools that searching brings into view."),
});

const middlewares = open("What is wrapped around each tool call.", {
  recover: open("Turns a tool's crash into an error result.", { enabled: boolean("Applies it.") }),
  timeout: open("Ends calls that take too long.", { default: duration("The limit for one call.", "any") }),
  concurrency: open("Limits simultaneous calls.", { limit: integer("How many may run at once.") }),
  telemetry: anything("Records traces and metrics of calls."),
  result_limit: anything("Caps the size of a result."),
  truncate: anything("Shortens long results."),
  result_part_budget_bytes: anything("Caps the bytes of a result's parts that are not text."),
});

const SOURCES = [needsMany("tool", "tool.Source")];

export const TOOL_KINDS: readonly KindInfo[] = [
  builtIn(
    "tool.Source/mcp",
    "Offers the tools of MCP servers.",
    closed({
      servers: required(
        list("The servers to connect to.", server, {
          min: 1,
          rule: (node, name) =>
            repeats(
              itemsOf(node).map((each) => fieldOf(each, "name")),
              "name",
              name,
            ),
        }),
      ),
    }),
  ),
  builtIn("tool.Source/delegation", "Offers tools that hand tasks to other agents.", NO_SETTINGS, [
    needs("directory", "delegation.Directory"),
  ]),
  builtIn("tool.Registry/memory", "Collects the tools of several sources.", IGNORED_SETTINGS, SOURCES),
  builtIn("tool.Assembly/memory", "Collects tools and runs their calls.", closed({ dynamic }), SOURCES),
  builtIn(
    "tool.Assembly/middleware",
    "Collects tools and runs their calls through middleware.",
    closed({ dynamic, middlewares }),
    SOURCES,
  ),
];
