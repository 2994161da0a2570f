import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { EMPTY_FOLDER, textFile } from "../../files/entry.ts";
import { CORE, errorsOf, install, replacing, request, STARTER, withRecipe } from "../testing/starter.ts";
import { planInstall } from "./install.ts";

const preview = (tree, ref, answers = {}) => planInstall(tree, request(ref, answers));
const attempt = (components, tree = STARTER) => preview(withRecipe(tree, "p", components), "p");
const written = (tree, { file, start, end }) => tree.text(file).slice(start, end);

describe("the preview", () => {
  const shown = preview(STARTER, "voice_reply", { mode: "summary", api_key: "sk-hidden" });

  test("gives the pipelines, and each component with its reason", () => {
    expect(shown.pipelines.before.input.serial).toEqual(["base_input"]);
    expect(shown.pipelines.after.input.serial).toEqual(["spoken_style", "base_input"]);
    expect(shown.components.slice(3).map(({ outcome, reason, at }) => [outcome, reason, written(STARTER, at)])).toEqual(
      [
        ["skipped", "Only when enable_tool is true.", "enable_tool: true"],
        ["installed", 'Because mode is "summary".', "mode: summary"],
      ],
    );
  });

  test("traces each config value to where it was written", () => {
    const values = shown.components.flatMap(({ config }) => config);
    const trace = (key) =>
      values.filter(({ path }) => path[0] === key).map(({ text, origin, at }) => [text, origin, written(STARTER, at)]);
    expect(["speed", "api_key", "max_characters"].flatMap(trace)).toEqual([
      ["1.0", "source", "1.0"],
      ["<redacted>", "config", "${options.api_key}"],
      ["400", "config_when", "400"],
    ]);
  });

  test("is plain data that says where a secret went, and never what it is", () => {
    expect(shown.secretPlaces).toMatchObject([
      { file: `${CORE}/agent/lib/speech/config.yaml`, path: ["api_key"], option: "api_key" },
    ]);
    expect(structuredClone(shown)).toEqual(shown);
    expect(JSON.stringify(shown)).not.toContain("sk-hidden");
  });

  test("files each option error under its option", () => {
    const { optionErrors, plan } = preview(STARTER, "team_notes", {
      notes_file: "",
      teach_note_taking: "t",
      extra: "x",
    });
    expect(optionErrors.map(({ option, diagnostic }) => [option, diagnostic.code])).toEqual([
      ["notes_file", "package.missing-answer"],
      ["teach_note_taking", "package.bad-answer"],
      ["extra", "package.unknown-option"],
    ]);
    expect(plan.changes).toEqual([]);
  });
});

test("unanswered, empty and false stay distinct, and text stays text", () => {
  const config = ["a", "b", "c", "d"].map((id) => `${id}: "\${options.${id}}"`).join(", ");
  const tree = withRecipe(
    STARTER.withText("repository/lib/x/config.yaml", "# Kept.\n"),
    "p",
    `{id: x, kind: lib, source: x, config: {${config}, e: "is \${options.c}", f: 9007199254740993}}`,
    "{id: a}, {id: b, default: x}, {id: c, type: bool, default: true}, {id: d}",
  );
  expect(install(tree, "p", { b: "", c: false, d: "no" }).text(`${CORE}/agent/lib/x/config.yaml`)).toBe(
    '# Kept.\na: null\nb: ""\nc: false\nd: "no"\ne: is False\nf: 9007199254740993\n',
  );
});

test("the config hash is that of Python's JSON", () => {
  const tree = STARTER.withText("repository/lib/x/config.yaml", "{z: 2.0, k: [ü, 0x10, 2027-01-02], n: {10: a, 9: b}}");
  const json = '{"k":["ü",16,"2027-01-02"],"n":{"9":"b","10":"a"},"z":2.0}';
  expect(attempt("{id: x, kind: lib, source: x}", tree).records[0].config_hash).toBe(
    createHash("sha256").update(json).digest("hex"),
  );
});

test("copies modes and empty folders, but no bytecode", () => {
  const tree = STARTER.withAll([
    ["repository/skill/note_taking/run.sh", { ...textFile(""), executable: true }],
    ["repository/skill/note_taking/empty", EMPTY_FOLDER],
    ["repository/skill/note_taking/old.pyc", textFile("")],
  ]);
  const listed = install(tree, "team_notes").list(`${CORE}/agent/skills/note_taking`);
  expect(listed).toMatchObject([
    ["SKILL.md", {}],
    ["empty", { kind: "folder" }],
    ["run.sh", { executable: true }],
  ]);
});

test.each([
  ["{id: x, kind: lib, source: speech, target: ../out}", "package.bad-target"],
  ["{id: x, kind: lib, source: speech, target: agent/skills}", "package.bad-target"],
  ["{id: x, kind: lib, source: speech, target: packages.yaml/x}", "package.bad-target"],
  ["{id: x, kind: mcp, source: docs.yaml, target: agent/mcp/deep/x.yaml}", "package.bad-target"],
  ["{id: assistant, kind: core, source: voice_summarizer}", "package.bad-target"],
  ["{id: x, kind: lib, source: speech, target: agent/SOUL.md}", "package.conflict"],
  [
    "{id: x, kind: input, source: spoken_style, pipeline: {group: parallel, after: base_input}}",
    "package.missing-anchor",
  ],
  ["{id: x, kind: tool, source: speak, target: agent/tools/base_input}", "core.duplicate-id"],
  ["{id: x, kind: mcp, source: docs.yaml, config: {url: ftp://x}}", "package.bad-value"],
  ["{id: x, kind: mcp, source: docs.yaml, config: {risk: null}}", "package.bad-value"],
  [
    "{id: x, kind: schedule, source: morning_brief.yaml, config: {delivery: {mode: slack, target: a}}}",
    "core.unknown-channel",
  ],
])("refuses %s", (component, code) => {
  const { plan } = attempt(component);
  expect([errorsOf(plan), plan.changes]).toEqual([[code], []]);
});

test.each([
  ["@Daily", true],
  ["*/15 22-2 1,L jan-mar 7", true],
  ["0 0 15W * fri#2,L5 30 2030", true],
  ["0 0 * * 7 0", false],
  ["0 0 LW * *", false],
  ["*/0 * * * *", false],
  ["@reboot", false],
])("the cron expression %s is accepted: %s", (cron, accepted) => {
  expect(errorsOf(preview(STARTER, "morning_brief", { cron }).plan)).toEqual(accepted ? [] : ["package.bad-value"]);
});

test("a manifest is coerced and filled in around its comments", () => {
  const tree = withRecipe(
    STARTER,
    "p",
    "{id: x, kind: mcp, source: docs.yaml, config: {timeout_seconds: '90', enabled: 'f'}}",
  );
  const lines = install(tree, "p").text(`${CORE}/agent/mcp/docs.yaml`).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining(["timeout_seconds: 90.0", "connect_timeout_seconds: 30", "enabled: false"]),
  );
  expect(lines[2]).toMatch(/^# Searching/);
});

test("a component is shared when its config is equal, and is a conflict with a way out when it is not", () => {
  const tree = withRecipe(STARTER, "p", "{id: x, kind: lib, source: speech}");
  expect(preview(install(tree, "p"), "voice_reply").records[0]).toMatchObject({ reused: true, reused_by: "p" });
  expect(preview(install(tree, "p"), "voice_reply", { voice: "other" }).conflicts).toMatchObject([
    { target: "agent/lib/speech", owner: "p", wayOut: 'Give both the same answers, or uninstall "p".' },
  ]);
});

test("a load fault does not quote a secret answer", () => {
  const component = `{id: x, kind: schedule, source: morning_brief.yaml, config: {modules: {input: ["\${options.s}"]}}}`;
  const { plan } = preview(withRecipe(STARTER, "p", component, "{id: s, type: secret}"), "p", { s: "hush" });
  expect(errorsOf(plan)).toEqual(["core.missing-slot"]);
  expect(JSON.stringify(plan)).not.toContain("hush");
});

test("faults that the core or another recipe already had are only warnings", () => {
  const tree = replacing(STARTER, "repository/packages/docs_search.yaml", "kind: mcp", "kind: x").withText(
    `${CORE}/uv.lock`,
    "",
  );
  expect(preview(tree, "team_notes").plan.diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "warning package.bad-value",
    "warning core.forbidden-file",
  ]);
});
