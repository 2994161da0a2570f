import { expect, test } from "vitest";
import { applyChanges } from "../../files/plan.ts";
import { draftManifest } from "../../release/write.ts";
import { newLines, withCursor } from "../testing/cursor.ts";
import { fixesFor } from "./fixes.ts";

const deploy = (rest: string) => `#--- deploy.yaml\nversion: v1\nresources:\n${rest}\n`;
const provider = (key: string) =>
  `  ai:\n    kind: inference.Provider\n    impl: openai\n    settings: {id: a, profiles: [{secrets: {api_key: ${key}}}]}`;
const folder = (root: string) =>
  `  w:\n    kind: workspace.Workspace\n    impl: local\n    settings:\n      root: ${root}`;
const manifest = draftManifest([], { workspace: "ephemeral", cache: "none", persistent_data: "none" }).replaceAll(
  "FILL-IN",
  "0".repeat(64),
);

test.each([
  [
    deploy('  "no": {kind: event.Bus, impl: memory}\nruntime: {event_bus: noo}'),
    'Change to "no"',
    'runtime: {event_bus: "no"}',
  ],
  [deploy("  a:\n    Kind: event.Buss\n    impl: memory"), "Change to event.Bus/memory", "Kind: event.Bus"],
  [
    deploy("  b: {kind: event.Bus, impl: memory}\n  a: {kind: my.Db, deps: {bus: b}}"),
    "Declare my.Db in drydock.yaml",
    "type: event.Bus",
  ],
  [
    deploy(`${provider("'${env:K}'")}\n  m:\n    kind: inference.Assembly\n    impl: unified`),
    "Bind provider to ai",
    "provider: ai",
  ],
  [
    deploy("  c:\n    kind: checkpoint.Store\n    impl: workspace"),
    "Bind workspace to a new workspace.Workspace/local",
    "workspace: workspace",
  ],
  [deploy(folder("a/${USER}")), "Escape ${ to keep it as text", "root: a/\\${USER}"],
  [deploy(folder('"${USER}"')), "Escape ${ to keep it as text", 'root: "\\\\${USER}"'],
  [deploy(folder("${enw:USER}")), 'Change to "env"', "root: ${env:USER}"],
  [deploy(provider("abc")), "Move to a secret store, as ${secret:AI_API_KEY}", "kind: secret.Store"],
  [
    deploy(`  s: {kind: secret.Store, impl: env}\n${provider("abc")}`),
    "Move to a secret store, as ${secret:s.AI_API_KEY}",
    '"${secret:s.AI_API_KEY}"',
  ],
  [
    `${deploy("")}agents: {a: {card: {name: A}, engine: {kind: agent.Engine, impl: graph, settings: {graph: {file: g/a.yaml}}}}}`,
    "Create g/a.yaml",
    "entry: answer",
  ],
  [`${deploy("")}#--- drydock.yaml\ndeployments: {p: [deploy.yaml, prod.yaml]}`, "Create prod.yaml", "resources: {}"],
  [
    "#--- repository.yaml\nschema_version: 1\nid: r\n#--- packages/p.yaml\nschema_version: 1\nid: p\ncomponents: [{id: t, kind: tool, source: t}]",
    "Create tool/t",
    "module:execute",
  ],
  [
    "#--- a.yaml\nversion: 1\nprovider: {name: openai, model: m, api_key: abc}",
    "Replace the key with a reference to a variable",
    "env: OPENAI_API_KEY",
  ],
  [
    `${deploy(provider("'${env:KEY}'"))}#--- .a3s/asset.acl\n${manifest}`,
    "Add a slot for KEY to the release",
    'destination = "KEY"',
  ],
  [
    `#--- .a3s/asset.acl\n${manifest.replace("health {", "helth {}\nhealth {").replace(/\nhealth \{[^}]*\}/, "")}`,
    'Change to "health"',
    "health {}",
  ],
])("%#: mends the problem", (fixture, title, written) => {
  const { workspace } = withCursor(fixture);
  const offered = workspace.diagnostics.flatMap((problem) =>
    fixesFor(workspace, problem).map((fix) => ({ problem, ...fix })),
  );
  expect(offered.map((each) => each.title)).toContain(title);
  const { problem, plan } = offered.find((each) => each.title === title)!;
  expect(Object.values(newLines(workspace, plan())).flat().join("\n")).toContain(written);
  const after = workspace.withTree(applyChanges(workspace.tree, plan().changes));
  expect(after.diagnostics.map(({ message }) => message)).not.toContain(problem.message);
});
