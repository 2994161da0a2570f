import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyChanges, diffTrees } from "../../files/plan.ts";
import { checkCore } from "../check.ts";
import { coreFamily } from "../cores/family.ts";
import {
  applied,
  CORE,
  errorsOf,
  install,
  replacing,
  REPOSITORIES,
  request,
  STARTER,
  uninstall,
  withRecipe,
} from "../testing/starter.ts";
import { planInstall } from "./install.ts";
import { planReconfigure, planUpdate } from "./reinstall.ts";
import { rehashAfterBlanking, secretPlacesOfCore } from "./secrets.ts";
import { coreStatus } from "./status.ts";
import { planUninstall } from "./uninstall.ts";

const PIPELINES = `${CORE}/agent/pipelines.yaml`;
const SPEECH = `${CORE}/agent/lib/speech/config.yaml`;
const status = (tree) => coreStatus(tree, CORE, REPOSITORIES);
const drifted = (tree) =>
  status(tree)
    .packages.filter((each) => each.drifted)
    .map(({ id }) => id);

/** Also has a package that shares a library, a slot and a child core with voice_reply, and one that leans on its slot. */
const RICH = withRecipe(
  withRecipe(
    STARTER,
    "sharer",
    `{id: a, kind: lib, source: speech}, {id: voice_summarizer, kind: core, source: voice_summarizer},
  {id: b, kind: input, source: spoken_style, pipeline: {group: serial, append: true}}`,
  ),
  "follower",
  "{id: a, kind: input, source: spoken_style, target: agent/input/next, pipeline: {group: serial, after: spoken_style}}",
);

describe("any sequence of installs, reconfigurations and uninstalls", () => {
  const text = fc.oneof(
    fc.constantFrom("no", "010", "a: b", "#", "模型", "${options.token}"),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  const answers = (record) => fc.record(record, { requiredKeys: [] });
  const choice = fc.oneof(
    fc.tuple(
      fc.constant("voice_reply"),
      answers({ mode: fc.constantFrom("direct", "summary"), enable_tool: fc.boolean(), api_key: text }),
    ),
    fc.tuple(fc.constant("team_notes"), answers({ notes_file: text, teach_note_taking: fc.boolean() })),
    fc.tuple(fc.constant("docs_search"), answers({ token: text })),
    fc.tuple(fc.constantFrom("morning_brief", "sharer", "follower"), fc.constant({})),
  );
  const steps = fc.array(fc.tuple(fc.constantFrom(planInstall, planInstall, planReconfigure, planUninstall), choice), {
    minLength: 3,
    maxLength: 12,
  });
  const original = STARTER.text(PIPELINES);
  const layouts = fc.constantFrom(
    original,
    `\uFEFF${original.replaceAll("\n", "\r\n")}`,
    original.replaceAll("    - ", "  - ").replaceAll("\n", " # note\n").trimEnd(),
    "{schema_version: 1, bootstrap: {serial: []}, input: {serial: [base_input]}, output: {parallel: []}}",
  );

  test("leaves no drift or fault, and removing everything restores the files", () => {
    fc.assert(
      fc.property(layouts, steps, fc.boolean(), (layout, sequence, backwards) => {
        const start = RICH.withText(PIPELINES, layout);
        let tree = start;
        for (const [plan, [ref, given]] of sequence) {
          tree = applyChanges(tree, plan(tree, request(ref, given)).plan.changes);
          expect(checkCore(tree, CORE).diagnostics).toEqual([]);
          expect(status(tree).packages.filter(({ source }) => source !== "same")).toEqual([]);
        }
        const ids = status(tree).packages.map(({ id }) => id);
        for (const id of backwards ? ids.toReversed() : ids) tree = uninstall(tree, id);
        const left = diffTrees(start, tree).filter(
          ({ path, before }) => before || !/^agents\/assistant\/agent\/\w+$/.test(path),
        );
        expect(left).toEqual([]);
      }),
    );
  });
});

describe("drift", () => {
  const tree = install(install(STARTER, "voice_reply"), "team_notes").withText(`${CORE}/agent/lib/speech/mine.py`, "x");

  test("names the differing files, and outlasts other operations", () => {
    expect(status(tree).packages[0].components[0].differences).toEqual([
      { path: `${CORE}/agent/lib/speech/mine.py`, change: "added" },
    ]);
    expect(drifted(uninstall(tree, "team_notes"))).toEqual(["voice_reply"]);
  });

  test("stops every change to the package, but for a forced uninstall", () => {
    for (const plan of [planUninstall, planReconfigure, planUpdate])
      expect(errorsOf(plan(tree, request("voice_reply")).plan)).toEqual(["package.drift"]);
    expect(uninstall(tree, "voice_reply", true).entry(`${CORE}/agent/lib/speech`)).toBeUndefined();
  });

  test("passes to a package that reuses the files", () => {
    expect(drifted(install(withRecipe(tree, "p", "{id: x, kind: lib, source: speech}"), "p"))).toEqual([
      "voice_reply",
      "p",
    ]);
  });

  test("a record that points at the core itself is never followed", () => {
    const forged = replacing(tree, `${CORE}/packages.yaml`, "target: agent/lib/speech", "target: .");
    expect(errorsOf(planUninstall(forged, { ref: "voice_reply", core: CORE, forceDrift: true }).plan)).toEqual([
      "package.bad-target",
    ]);
  });
});

describe("reconfigure and update", () => {
  const first = planInstall(RICH, request("voice_reply", { mode: "summary", api_key: "sk-1" }));
  const tree = install(applied(RICH, first.plan), "follower");

  test("keep slot positions, the order of records and the secrets", () => {
    const after = applied(tree, planReconfigure(tree, request("voice_reply", { mode: "direct", voice: "reed" })).plan);
    expect(after.text(PIPELINES)).toBe(tree.text(PIPELINES));
    expect(after.text(SPEECH)).toMatch(/voice: reed[^]*api_key: sk-1/);
    expect(status(after).packages.map(({ id }) => id)).toEqual(["voice_reply", "follower"]);
    expect([coreFamily(tree, CORE).slice(1), after.entry("agents/voice_summarizer")]).toEqual([
      ["agents/voice_summarizer"],
      undefined,
    ]);
  });

  test("an update brings what changed in the source, and otherwise nothing", () => {
    expect(planUpdate(tree, request("voice_reply")).plan.changes).toEqual([]);
    const newer = tree.withText("repository/lib/speech/new.py", "x");
    expect(status(newer).packages.map(({ source }) => source)).toEqual(["changed", "same"]);
    expect(planReconfigure(newer, request("voice_reply")).plan.diagnostics).toMatchObject([
      { code: "package.source-changed" },
    ]);
    expect(applied(newer, planUpdate(newer, request("voice_reply")).plan).text(`${CORE}/agent/lib/speech/new.py`)).toBe(
      "x",
    );
  });

  test("a secret that the recipe now puts elsewhere is found by its stored place, or else asked for", () => {
    const moved = replacing(tree, "repository/packages/voice_reply.yaml", "api_key: ${", "endpoint: ${");
    expect(planUpdate(moved, request("voice_reply")).optionErrors).toMatchObject([
      { option: "api_key", diagnostic: { code: "package.secret-needed" } },
    ]);
    const { plan } = planUpdate(moved, { ...request("voice_reply"), secretPlaces: first.secretPlaces });
    expect(applied(moved, plan).text(SPEECH)).toContain("endpoint: sk-1");
  });

  test("a secret is read back out of longer text", () => {
    const docs = install(STARTER, "docs_search", { token: "a b" });
    const after = applied(docs, planReconfigure(docs, request("docs_search", { url: "https://b.example.com" })).plan);
    expect(after.text(`${CORE}/agent/mcp/docs.yaml`)).toContain("Authorization: Bearer a b\n");
  });
});

describe("secrets of an imported core", () => {
  const tree = install(install(STARTER, "voice_reply", { api_key: "sk-1" }), "team_notes");

  test("are placed by the recipe; without it, every text value of the package is suspect", () => {
    const paths = (repositories) => secretPlacesOfCore(tree, CORE, repositories).flatMap(({ path }) => path);
    expect(paths(new Map([["other_alias", "repository"]]))).toEqual(["api_key"]);
    expect(paths(new Map())).toEqual(["endpoint", "voice", "api_key", "api_key_env"]);
  });

  test("once blanked, leave clean components clean and drifted ones drifted", () => {
    const before = tree.withText(`${CORE}/agent/skills/note_taking/mine.md`, "x");
    const after = rehashAfterBlanking(before, replacing(before, SPEECH, "sk-1", '""'), [CORE]);
    expect(drifted(after)).toEqual(["team_notes"]);
    expect(after.text(`${CORE}/packages.yaml`)).toContain(
      planInstall(STARTER, request("voice_reply", { api_key: "" })).records[0].config_hash,
    );
    expect(errorsOf(planReconfigure(after, request("voice_reply")).plan)).toEqual(["package.secret-needed"]);
  });
});
