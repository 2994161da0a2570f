import { expect, test } from "vitest";
import { FileTree } from "../files/tree.ts";
import { checkCore, checkRepository } from "./check.ts";
import { installCommands } from "./installing/command-lines.ts";
import { KINDS } from "./kinds.ts";
import { combinations } from "./recipes/combinations.ts";
import { listPackages } from "./recipes/listing.ts";
import { optionMatrix } from "./recipes/matrix.ts";
import { planMoveSlot } from "./recipes/move-slot.ts";
import { loadCatalog } from "./recipes/repository.ts";
import { findRivalries } from "./recipes/rivalries.ts";
import { planNewComponent, planNewCore, planNewRecipe, planNewRepository } from "./templates.ts";
import { applied, CORE, errorsOf, install, REPOSITORIES, request, STARTER, withRecipe } from "./testing/starter.ts";

const RECIPE = "repository/packages/voice_reply.yaml";

test("the templates make a package of every kind that installs into an empty core", () => {
  let tree = applied(FileTree.empty, planNewCore(FileTree.empty, "agents", "assistant"));
  tree = applied(tree, planNewRepository(tree, "repository"));
  tree = applied(tree, planNewRecipe(tree, "repository", "no"));
  for (const kind of KINDS)
    tree = applied(tree, planNewComponent(tree, "repository/packages/no.yaml", kind, `my_${kind}`));
  expect(checkRepository(tree, "repository")).toEqual([]);
  const installed = install(tree, "no");
  expect(checkCore(installed, CORE).diagnostics).toEqual([]);
  expect(installed.text(`${CORE}/packages.yaml`).match(/component_id/g)).toHaveLength(KINDS.length);
});

test("a template overwrites nothing and stays in its folder", () => {
  expect(errorsOf(planNewRecipe(STARTER, "repository", "voice_reply"))).toEqual(["package.exists"]);
  expect(errorsOf(planNewCore(STARTER, RECIPE, "x"))).toEqual(["package.exists"]);
  expect(errorsOf(planNewCore(STARTER, "agents", "../x"))).toEqual(["package.bad-name"]);
});

test("moving a slot rewrites only its placement", () => {
  const moved = applied(
    STARTER,
    planMoveSlot(STARTER, RECIPE, "voice_output", { group: "serial", after: "base_output" }),
  );
  expect(moved.text(RECIPE)).toBe(
    STARTER.text(RECIPE).replace("parallel\n      append: true", "serial\n      after: base_output"),
  );
  expect(applied(moved, planMoveSlot(moved, RECIPE, "voice_output", { group: "parallel" })).text(RECIPE)).toBe(
    STARTER.text(RECIPE),
  );
});

test("a command line quotes answers and leaves secrets as variables", () => {
  const listing = listPackages(STARTER, REPOSITORIES).packages.find(({ id }) => id === "voice_reply");
  const lines = installCommands(
    listing,
    request("voice_reply", { enable_tool: false, voice: "it's $5", api_key: "sk-1" }),
  );
  const answers = `--option enable_tool=false --option 'voice=it'\\''s $5' --option api_key="$VOICE_REPLY_API_KEY"`;
  expect(lines.demiurge).toBe(`demiurge package install starter/voice_reply --core assistant ${answers}`);
  expect(lines.drydock).toContain("--repo starter=repository --agents agents --core assistant");
});

test("a listing never shows a secret's default", () => {
  const tree = withRecipe(STARTER, "p", "", "{id: s, secret: true, default: hush}");
  expect(JSON.stringify(listPackages(tree, REPOSITORIES))).not.toContain("hush");
});

test("editing one recipe reads only that one again", () => {
  const recipes = (tree) => loadCatalog(tree, REPOSITORIES).packages.map(({ recipe }) => recipe);
  const edited = recipes(STARTER.withText(RECIPE, `${STARTER.text(RECIPE)}# More.\n`));
  expect(recipes(STARTER).map((recipe, index) => recipe === edited[index])).toEqual([true, true, true, false]);
});

test("the matrix finds the combination that fails and the component that nothing reaches", () => {
  const tree = withRecipe(
    STARTER,
    "p",
    `{id: x, kind: tool, source: speak, when: {a: true}}, {id: y, kind: lib, source: speech, when: {a: "true"}},
  {id: z, kind: skill, source: note_taking, target: agent/tools/speak, when: {b: two}}`,
    "{id: a, type: bool, default: no}, {id: b, type: choice, choices: [one, two], required: true}, {id: c, required: true}",
  );
  const { rows, unreached } = optionMatrix(tree, request("p"));
  expect(rows.map(({ values, components, errors }) => [...values, components.join(), errors.length > 0])).toEqual([
    [false, "one", "", false],
    [false, "two", "z", false],
    [true, "one", "x", false],
    [true, "two", "x,z", true],
  ]);
  expect(unreached.map(({ message }) => message)).toEqual([expect.stringContaining('"y"')]);
});

test("past the limit, a few rows cover every pair of values", () => {
  const sizes = [2, 3, 2, 5, 2, 2, 4, 2, 2, 3];
  const { rows, pairwise } = combinations(sizes);
  expect([pairwise, rows.length < 60]).toEqual([true, true]);
  for (const [a, size] of sizes.entries())
    for (let b = 0; b < a; b++) expect(new Set(rows.map((row) => `${row[a]} ${row[b]}`)).size).toBe(size * sizes[b]);
});

test("the conflict table tells sharing from competing", () => {
  let tree = withRecipe(
    STARTER,
    "sharer",
    "{id: x, kind: tool, source: speak}, {id: y, kind: lib, source: speech, config: {speed: 2}}",
  );
  tree = withRecipe(
    tree,
    "rival",
    "{id: x, kind: skill, source: note_taking, target: agent/tools/speak/in}, {id: y, kind: tool, source: speak, target: agent/tools/team_notes}",
  );
  const table = findRivalries(tree, REPOSITORIES, CORE);
  expect(
    table.map(({ target, over, sides }) => [
      target,
      over,
      ...sides.map((side) => side.map(({ ref }) => ref.slice(8)).join()),
    ]),
  ).toEqual([
    ["agent/lib/speech", "config", "sharer", "voice_reply"],
    ["agent/tools/speak", "target", "sharer,voice_reply", "rival"],
    ["agent/tools/team_notes", "id", "rival", "team_notes"],
  ]);
});
