import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import { draftManifest } from "../release/write.ts";
import { checkMarked, dedent } from "../testing/marked.ts";
import { overviewOf } from "./overview.ts";
import { subjectOf } from "./subject.ts";
import { envExample, planDraftRelease, planSecretSlot } from "./supply.ts";
import { Workspace } from "./workspace.ts";

const DEPLOYMENT = dedent(`
  version: v1
  resources:
    llm:
      kind: inference.Provider
      impl: openai
      settings:
        id: main
        profiles:
          - secrets: {api_key: "\${env:LLM_KEY}"}
    disk: {kind: workspace.Workspace, impl: local, settings: {root: "\${env:DATA}"}}
`);
const filledIn = (draft) =>
  draft.replace(/digest = ".*"/g, `digest = "sha256:${"a".repeat(64)}"`).replace(/uri = ".*"/, 'uri = "urn:source"');
const RELEASE = filledIn(draftManifest([], { workspace: "read_only", cache: "none", persistent_data: "none" }));

const workspaceOf = (texts) => new Workspace(FileTree.ofTexts(texts));
const codes = (workspace) => workspace.diagnostics.map(({ severity, code }) => `${severity} ${code}`);
const applied = (workspace, plan) => workspace.withTree(applyChanges(workspace.tree, plan.changes));

test("documents are found by their content, and other YAML is only text", () => {
  const workspace = workspaceOf({
    "a/any-name.json": '{"version": "v1", "agents": {}}',
    "b/layer.yaml": "resources: {x: {kind: k}}",
    "c/bot.yml": "version: 1\nprovider: {name: openai, model: m}",
    "d/repository.yaml": "schema_version: 1\nid: d",
    "d/core/child/agent.yaml": "",
    "d/core/child/agent/pipelines.yaml": "",
    "e/main/agent.yaml": "",
    "e/main/agent/pipelines.yaml": "",
    "f/old.acl": `# kept\n${RELEASE}`,
    "g/other.acl": "service { }",
    "kustomization.yaml": "version: 1\nresources: [a.yaml]",
    "node_modules/x/deploy.yaml": "[",
  });
  expect(workspace.documents.map(({ type, path }) => `${type} ${path}`)).toEqual([
    "deployment a/any-name.json",
    "spec c/bot.yml",
    "repository d",
    "core e/main",
    "release f/old.acl",
  ]);
  expect(subjectOf(workspace, "b/layer.yaml").role).toBe("loose-layer");
});

test("a document keeps its type while its text is broken", () => {
  const before = workspaceOf({ "app.yaml": DEPLOYMENT });
  expect(before.documents).toHaveLength(1);
  const broken = before.withTree(before.tree.withText("app.yaml", `"${DEPLOYMENT}`));
  expect(codes(broken)).toContain("error yaml.syntax");
});

test("every key of drydock.yaml is checked, and a fault that stacks share is told once", () => {
  checkMarked(
    `
    #--- drydock.yaml
    deployments:
      dev: [base.yaml]
      prod: [base.yaml, empty.yaml]
      lost: [gone.yaml]
      #      ^^^^^^^^^ error InvalidCatalog
    runtim: {}
    #<^^^^ warning config.unknown-key
    embed: 7
    #      ^ error InvalidCatalog
    #--- empty.yaml
    #--- base.yaml
    version: v1
    resources:
      a: {kind: inference.Assembly, impl: unified, deps: {provider: none}}
      #                                                             ^^^^ error deploy.unknown-dependency
    `,
    (tree) => new Workspace(tree).diagnostics,
  );
});

test("a secret without a slot warns until one click adds it", () => {
  const workspace = workspaceOf({
    "deploy.yaml": DEPLOYMENT,
    ".a3s/asset.acl": RELEASE,
    "deeper/.a3s/asset.acl": RELEASE,
  });
  expect(codes(workspace)).toEqual(["warning needs.no-slot", "info needs.storage"]);
  expect(overviewOf(workspace).documents.map(({ warnings }) => warnings)).toEqual([0, 0, 1]);
  const mended = applied(workspace, planSecretSlot(workspace, { from: "env", name: "LLM_KEY" }, "deploy.yaml"));
  expect(codes(mended)).toEqual(["info needs.storage"]);
  expect(mended.tree.text("deeper/.a3s/asset.acl")).toBe(RELEASE);
});

test("a slot that no manifest could hold is refused", () => {
  const workspace = workspaceOf({ "deploy.yaml": DEPLOYMENT, ".a3s/asset.acl": RELEASE });
  expect(planSecretSlot(workspace, { from: "file", name: "/etc/key" }, "deploy.yaml")).toMatchObject({
    changes: [],
    diagnostics: [{ code: "needs.cannot-add" }],
  });
});

test("a drafted release lacks only its digests", () => {
  const workspace = workspaceOf({ "deploy.yaml": DEPLOYMENT });
  const drafted = applied(workspace, planDraftRelease(workspace));
  expect(drafted.diagnostics.map(({ message }) => /digest|uri/.test(message))).toContain(true);
  const text = filledIn(drafted.tree.text(".a3s/asset.acl"));
  expect(codes(drafted.withTree(drafted.tree.withText(".a3s/asset.acl", text)))).toEqual([]);
});

test(".env.example sets only names that a shell takes as names", () => {
  const lines = envExample(workspaceOf({ "deploy.yaml": DEPLOYMENT.replace("DATA", "$(rm x)\\nY") })).split("\n");
  expect(lines.filter((line) => /^[^#]/.test(line))).toEqual(["LLM_KEY="]);
});

test("after any edits, the cached verdicts equal those from scratch", () => {
  const bulk = Array.from(
    { length: 250 },
    (_, index) => `  bus${index}:\n    kind: event.Bus\n    impl: memory\n    settings: {route_cache_size: 1}\n`,
  );
  const texts = {
    "deploy.yaml": `${DEPLOYMENT}  cache: {kind: event.Bus, impl: memory, settings: {file: cache.yaml}}\n${bulk.join("")}`,
    "cache.yaml": "route_cache_size: 4\n",
    "drydock.yaml":
      "capabilities: [{id: search}]\nspecs: {agent.yaml: {}}\nruntime: {capabilities: {runtime.service: 1}}\n",
    "agent.yaml": "version: 1\nprovider: {name: openai, model: m}\ncapabilities: [{id: search}]\n",
    ".a3s/asset.acl": RELEASE,
  };
  const edit = fc.tuple(
    fc.constantFrom("deploy.yaml", ...Object.keys(texts)),
    fc.nat(),
    fc.nat(2),
    fc.constantFrom("", "x", "7", " ", "\n", ": "),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 4, maxLength: 8 }), (edits) => {
      let workspace = workspaceOf(texts);
      for (const [path, position, removed, inserted] of edits) {
        const text = workspace.tree.text(path);
        const start = position % text.length;
        workspace = workspace.withTree(
          workspace.tree.withText(path, text.slice(0, start) + inserted + text.slice(start + removed)),
        );
        // In another folder, so that no reading of these paths is reused.
        const copy = FileTree.ofTexts(
          Object.fromEntries(Object.keys(texts).map((each) => [`${position}/${each}`, workspace.tree.text(each)])),
        );
        const verdicts = ({ diagnostics }) =>
          diagnostics.map(({ code, at }) => `${code} ${at?.file.replace(/^\d+\//, "")} ${at?.start}`);
        const fresh = new Workspace(copy);
        if (fresh.documents.length === workspace.documents.length) expect(verdicts(workspace)).toEqual(verdicts(fresh));
      }
    }),
    { numRuns: 40 },
  );
});

test("other tools' files with resources are only text, while a faulty deployment is still found", () => {
  const workspace = workspaceOf({
    "chart/values.yaml": "version: 1.2\nresources: {limits: {cpu: 1}}",
    "chart/empty.yaml": "version: 3\nimage: app\nreplicaCount: 1\nresources: {}",
    "template.yaml": "Description: A bucket\nResources: {Bucket: {Type: Bucket}}",
    "slip.yaml": "version: v1\nagents: {}\nresouces: {}",
    "stray.yaml": "version: v1\nname: a\nowner: b\nresources: {limits: {kind: k}}",
  });
  expect(workspace.documents.map(({ path }) => path)).toEqual(["slip.yaml", "stray.yaml"]);
  expect(workspace.found.looseLayers).toEqual([]);
});

test("a stack that lacks one layer keeps its others", () => {
  const workspace = workspaceOf({
    "drydock.yaml": "deployments: {prod: [base.yaml, gone.yaml, prod.yaml]}",
    "base.yaml": "version: v1\nresources: {bus: {kind: event.Bus}}",
    "prod.yaml": "resources: {bus: {impl: memory}}",
  });
  expect(workspace.documents).toMatchObject([{ name: "prod", layers: ["base.yaml", "prod.yaml"] }]);
  expect(codes(workspace)).toEqual(["error InvalidCatalog"]);
});

test("a key pasted in place of a core's variable is not listed", () => {
  const { needs } = workspaceOf({
    "main/agent.yaml": "channels: {telegram: {enabled: true, bot_token_env: '123:hush', name_env: bot_name}}",
    "main/agent/pipelines.yaml": "",
  });
  expect(needs.map(({ name }) => name)).toEqual(["[REDACTED]", "bot_name"]);
});

test("a document whose telling section does not parse is still found", () => {
  const workspace = workspaceOf({
    "bot.yaml": "version: 1\nprovider:\n\tname: openai\n",
    "stack.yaml": "version: v1\nresources:\n\tbus:\n\t\tkind: event.Bus\n",
    "template.yaml": "version: 1\nimage: a\nresources:\n\t{{ toYaml .Values }}\n",
  });
  expect(workspace.documents.map(({ type, path }) => `${type} ${path}`)).toEqual([
    "spec bot.yaml",
    "deployment stack.yaml",
  ]);
  expect(codes(workspace)).toEqual(["error InvalidAgentSpec", "error yaml.syntax"]);
});

test("a key that a variable puts into a graph's text is masked in messages", () => {
  const tree = FileTree.ofTexts({
    "deploy.yaml": `version: v1\nagents: {a: {card: {name: a}, engine: {kind: agent.Engine, impl: graph, settings: {graph: "\${env:GRAPH}"}}}}`,
  });
  const environment = new Map([["GRAPH", "name: g\nhush: 1"]]);
  expect(
    new Workspace(tree, { environment, requireEnvironment: true }).diagnostics.map(({ message }) => message),
  ).toEqual([
    'The required field "entry" is missing from graph.',
    'The required field "nodes" is missing from graph.',
    'Unknown field "<env:GRAPH>" in graph.',
  ]);
});

test("an edit of a large deployment is judged with what else has changed since its last analysis", () => {
  const bulk = Array.from({ length: 150 }, (_, index) => `  r${index}:\n    kind: app.Stage\n`).join("");
  const first = workspaceOf({ "deploy.yaml": `version: v1\nresources:\n${bulk}` });
  expect(codes(first)).toHaveLength(150);
  const edited = first.tree.withText("deploy.yaml", first.tree.text("deploy.yaml").replace("r9:", "r9:\n    imp: x"));
  expect(codes(first.withTree(edited))).toHaveLength(151);
  expect(codes(first.withTree(edited.withText("drydock.yaml", "kinds: [{kind: app.Stage}]")))).toEqual([
    "error deploy.unknown-field",
  ]);
});
