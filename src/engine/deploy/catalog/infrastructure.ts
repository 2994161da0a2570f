import { boolean, choice, integer, list, record, required, text } from "../../schema/schema.ts";
import {
  builtIn,
  CAPABILITY_DEPS,
  closed,
  count,
  duration,
  type KindInfo,
  lenientBoolean,
  needs,
  NO_SETTINGS,
  open,
  requiredText,
  source,
  texts,
} from "./fields.ts";

const store = {
  id: text("The ID in ${secret:ID.NAME}. Without it, the resource's name."),
  default: boolean("Answers ${secret:NAME}. At most one store can.", { default: false }),
};

const sandbox = {
  root: requiredText("The folder in which commands run."),
  journal: open("Records the changes that commands make to files."),
};
const confinedSandbox = {
  ...sandbox,
  binary: text("The path of the sandbox program, if it is not on PATH."),
  writable_paths: texts("Other paths that commands may write to."),
  readonly_root: lenientBoolean("Keeps commands from writing under root."),
};

const scriptRuntime = {
  pool_size: integer("How many interpreters are kept ready.", { min: 1 }),
  max_exec_time: duration("How long one script may run; 0 is no limit.", "not negative"),
};

const boardAccess = (doc: string) =>
  list(
    doc,
    record("One variable or channel of the board.", {
      kind: choice("Whether it is a variable or a channel of messages.", ["var", "messages"]),
      name: text("Its fixed name."),
      config_key: text("The key of a node's config that holds its name."),
      required: boolean("Whether the node fails without it.", { default: false }),
    }),
  );

export const INFRASTRUCTURE_KINDS: readonly KindInfo[] = [
  builtIn(
    "event.Bus/memory",
    "Passes events between the parts of one process.",
    closed({
      route_cache_size: integer("How many subjects keep their list of subscribers cached."),
    }),
  ),
  builtIn("secret.Store/env", "Finds secrets in environment variables.", closed(store)),
  builtIn(
    "secret.Store/file",
    "Finds secrets in a folder, one file for each.",
    closed({
      ...store,
      base: requiredText("The folder of secret files.", { notBlank: true }),
    }),
  ),
  builtIn(
    "secret.Store/keychain",
    "Finds secrets in an encrypted keychain.",
    closed({
      ...store,
      dir: requiredText("The keychain's folder.", { notBlank: true }),
    }),
  ),
  builtIn(
    "workspace.Workspace/local",
    "A folder on disk that agents read and write.",
    closed({
      root: requiredText("The workspace's folder."),
      scoped: record("Narrows what may be read and written.", {
        enabled: lenientBoolean("Applies these rules."),
        deny_read: texts("Patterns of paths that cannot be read."),
        allow_write: texts("Patterns of the only paths that can be written."),
        mandatory_deny: texts("Patterns of paths that no other rule can open."),
      }),
    }),
  ),
  builtIn("sandbox.Runner/local", "Runs commands as plain processes, without isolation.", closed(sandbox)),
  builtIn("sandbox.Runner/seatbelt", "Runs commands in the macOS sandbox.", closed(confinedSandbox)),
  builtIn(
    "sandbox.Runner/bwrap",
    "Runs commands in a Bubblewrap container on Linux.",
    closed({
      ...confinedSandbox,
      extra_flags: texts("More arguments for bwrap."),
    }),
  ),
  builtIn("agent.ScriptRuntime/lua", "Runs script nodes written in Lua.", closed(scriptRuntime)),
  builtIn(
    "agent.ScriptRuntime/js",
    "Runs script nodes written in JavaScript.",
    closed({
      ...scriptRuntime,
      max_call_stack_size: integer("How deep a script's calls may nest.", { min: 1 }),
    }),
  ),
  builtIn(
    "agent.ScriptBindings/standard",
    "Gives scripts the usual globals for tools, files and the shell.",
    closed({
      tools: open("What scripts may do with tools."),
      fs: open("What scripts may do with files."),
      shell: open("What scripts may do with commands."),
    }),
    CAPABILITY_DEPS,
  ),
  builtIn("agent.ScriptBindings/none", "Gives scripts no globals.", NO_SETTINGS),
  {
    ...builtIn(
      "graph.NodeType/script",
      "Defines a type of graph node by a script.",
      closed({
        type: requiredText("The name that nodes give as their type."),
        source: required(source("The script that each such node runs.", text(undefined, { notEmpty: true }))),
        desc: text("What a node of this type does."),
        reads: boardAccess("What it reads from the board."),
        writes: boardAccess("What it writes to the board."),
      }),
      [needs("script_runtime", "agent.ScriptRuntime"), ...CAPABILITY_DEPS],
    ),
    provides: "graph.NodeTypeRegistrar",
  },
  {
    ...builtIn(
      "checkpoint.Store/workspace",
      "Keeps checkpoints of runs as files in a workspace.",
      closed({
        prefix: text("The folder for them inside the workspace.", { default: "agent/checkpoints" }),
      }),
      [needs("workspace", "workspace.Workspace")],
    ),
    provides: "agent.CheckpointStore",
  },
  builtIn(
    "agent.CheckpointStore/sqlite",
    "Keeps checkpoints of runs in an SQLite database.",
    closed({
      path: requiredText("The database's file.", { notBlank: true }),
    }),
  ),
  builtIn("delegation.Directory/local", "Lists this deployment's agents as targets of delegation.", NO_SETTINGS),
  builtIn("delegation.SessionProvider/random", "Gives each delegated task a fresh session.", NO_SETTINGS),
  builtIn(
    "delegation.AsyncBackend/kanban-memory",
    "Queues delegated tasks as cards in memory.",
    closed({
      scope_id: text("Names the queue in events.", { notBlank: true }),
      max_pending: count("How many cards may wait."),
      max_cards: count("How many cards are kept in all."),
      card_ttl: duration("How long a finished card is kept.", "not negative"),
    }),
    [{ name: "event_bus", type: "event.Bus" }],
  ),
  builtIn(
    "delegation.Service/local",
    "Lets agents hand tasks to each other.",
    closed({
      max_concurrency: integer("How many delegated tasks run at once.", { min: 1, default: 4 }),
      max_depth: integer("How often a task may be handed on.", { min: 1, default: 8 }),
      timeout: duration("How long one task may take; 0 is no limit.", "not negative"),
      idempotency_retention: duration("How long a repeated request gets the earlier answer.", "positive"),
      defer_workers: boolean("Leaves starting the workers to the application.", { default: false }),
    }),
    [
      needs("directory", "delegation.Directory"),
      { name: "backend", type: "delegation.AsyncBackend" },
      { name: "session_provider", type: "delegation.SessionProvider" },
    ],
  ),
];
