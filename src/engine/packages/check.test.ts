import { expect, test } from "vitest";
import { checkMarked } from "../testing/marked.ts";
import { checkCore, checkRepository } from "./check.ts";
import { CORE, install, replacing, STARTER } from "./testing/starter.ts";

const checkRecipes = (fixture) =>
  checkMarked(fixture, (tree) => checkRepository(tree.withText("repository.yaml", "schema_version: 1\nid: kit\n"), ""));

test("the starter has no remark of any kind, bare or with everything installed", () => {
  let tree = install(STARTER, "voice_reply", { mode: "summary", enable_tool: true });
  for (const ref of ["team_notes", "morning_brief"]) tree = install(tree, ref);
  tree = install(tree, "docs_search", { token: "t" });
  expect(checkRepository(tree, "repository")).toEqual([]);
  for (const core of [CORE, "agents/voice_summarizer"]) expect(checkCore(tree, core).diagnostics).toEqual([]);
});

test("a recipe's shape is held to its schema", () => {
  checkRecipes(`
    #--- packages/a.yaml
    schema_version: 1.0
    #               ^^^ error package.bad-value
    id: a
    slots:
    #<^^^ error package.removed-field
    components:
      - { id: x, kind: libs, source: x }
      #                ^^^^ error package.bad-value
      - { id: y, kind: " lib ", source: x, phase: input }
      #                                    ^^^^^ error package.removed-field
  `);
});

test("the rules across fields point at what to change", () => {
  checkRecipes(`
    #--- packages/a.yaml
    schema_version: 1
    id: a
    options:
      - { id: mode, type: choice, choices: [x], default: y }
      #                                                  ^ error package.bad-default
      - { id: mode }
      #       ^^^^ error package.duplicate-id
    components:
      - id: one
        kind: input
        source: hear
        pipeline: { group: serial, append: true, after: x }
      # ^^^^^^^^ error package.pipeline
        when: { mood: x }
        #       ^^^^ error package.undeclared-option
        config: { a: "\${options.nope}" }
        #            ^^^^^^^^^^^^^^^^^ warning package.undeclared-reference
      - { id: two, kind: lib, source: ../x }
      #                               ^^^^ error package.bad-source
      - { id: six, kind: lib, source: gone }
      #                               ^^^^ error package.missing-source
    #--- input/hear/config.yaml
    a: 1
    #--- input/hear/slot.yaml
    entry: x
    #<^^^ error package.unknown-field
    #--- packages/b.yml
    id: b
    # file: warning package.ignored-recipe
  `);
});

test("a symlink within a source is refused", () => {
  const tree = STARTER.with("repository/lib/speech/deep/link", { kind: "link", target: "../config.yaml" });
  expect(checkRepository(tree, "repository").map(({ code }) => code)).toEqual(["package.source-symlink"]);
});

test("a core's load faults are found where they are written", () => {
  checkMarked(
    `
    #--- c/agent.yaml
    agent: { id: c }
    slots: { tools: agent/tools }
    tools: { toolsets: [coding] }
    channels: { telegram: { allowed_users: [1] } }
    #--- c/agent/pipelines.yaml
    schema_version: 1
    input: { serial: [todo, gone], parallel: [todo] }
    #                       ^^^^ error core.missing-slot
    #                                         ^^^^ error core.repeated-slot
    #--- c/agent/input/todo/slot.yaml
    failure_policy: loud
    #               ^^^^ error package.bad-value
    #--- c/agent/output/out/slot.yaml
    {}
    #--- c/agent/tools/todo/tool.yaml
    {}
    # file: error core.duplicate-id
    # file: error core.built-in-tool
    #--- c/agent/skills/a/SKILL.md
    ---
    name: b
    ---
    #--- c/agent/skills/b.md
    Text.
    # file: error core.duplicate-skill
    #--- c/agent/schedules/s.yaml
    schedule: "@daily"
    prompt: p
    modules: { input: [todo], output: [out] }
    delivery: { mode: telegram, chat_id: 2 }
    #                 ^^^^^^^^ error core.address-not-allowed
    #--- c/agent/lib/x/requirements.txt
    requests
    # file: error core.forbidden-file
  `,
    (tree) => checkCore(tree, "c").diagnostics,
  );
});

test("X_env is a need only while X is not given, and only in an enabled channel", () => {
  const channels = "channels: {a: {enabled: true, url_env: A_URL}, b: {enabled: false, token_env: B}}";
  const tree = replacing(STARTER, `${CORE}/agent.yaml`, "channels: {}", channels);
  const needs = (answers) =>
    checkCore(install(tree, "voice_reply", answers), CORE).needs.map(({ name, secret }) => [name, secret]);
  expect(needs({})).toEqual([
    ["SPEECH_API_KEY", true],
    ["A_URL", false],
  ]);
  expect(needs({ api_key: "k" })).toEqual([["A_URL", false]]);
});
