import { expect, test } from "vitest";
import { applyChanges } from "../../../engine/files/plan.ts";
import { FileTree } from "../../../engine/files/tree.ts";
import { planNewCore } from "../../../engine/packages/templates.ts";
import { notedSecretPlaces } from "../../../engine/workspace/secret-notes.ts";
import { Workspace } from "../../../engine/workspace/workspace.ts";
import { shareableAnswers } from "../../../exchange/secrets/answers.ts";
import { recipeQueries } from "../queries/packages-recipe.ts";
import { packagePlans } from "./packages.ts";

const recipe = (id, secret = true) => `schema_version: 1
id: ${id}
options: [{ id: word, secret: ${secret} }, { id: note }, { id: api_key }]
components:
  - id: shared
    kind: lib
    source: words
    config:
      line: Say \${options.word}
`;

const FILES = FileTree.ofTexts({
  "repo/repository.yaml": "schema_version: 1\nid: repo\n",
  "repo/packages/one.yaml": recipe("one"),
  "repo/packages/two.yaml": recipe("two"),
  "repo/packages/open.yaml": recipe("open", false),
  "repo/lib/words/config.yaml": "line: null\npassword: swordfish\n",
});
const START = new Workspace(applyChanges(FILES, planNewCore(FILES, "agents", "main").changes));
const core = "agents/main";

const configure = (id, secrets = [["word", "hunter2"]], answers = []) => ({
  action: "configure",
  file: `repo/packages/${id}.yaml`,
  core,
  answers,
  secrets,
});
const uninstall = (id) => ({ action: "uninstall", core, ref: `repo/${id}`, forceDrift: false });

function after(...changes) {
  return changes.reduce((workspace, change) => {
    const plan = packagePlans.changePackage(workspace, change);
    expect(plan.changes).not.toEqual([]);
    return workspace.withTree(applyChanges(workspace.tree, plan.changes));
  }, START);
}

const noted = (...changes) => notedSecretPlaces(after(...changes).tree).map(({ packageId }) => packageId);

test("a secret's place is noted for as long as its file holds it", () => {
  expect(noted(configure("one"))).toEqual(["one"]);
  expect(noted(configure("one"), configure("one", [], [["note", "x"]]))).toEqual(["one"]);
  expect(noted(configure("one"), configure("one", [["word", null]]))).toEqual([]);
  expect(noted(configure("one"), configure("open", [], [["word", "hunter2"]]), uninstall("one"))).toEqual(["one"]);
  expect(noted(configure("one"), configure("two"), uninstall("one"), uninstall("two"))).toEqual([]);
});

test.each([
  ["an install", START, configure("one")],
  ["an install into the scratch core", new Workspace(FILES), configure("one")],
  ["an option that is no longer secret", START, configure("open")],
  ["a reconfigure", after(configure("one")), configure("one", [["word", "hunter3"]])],
  ["an uninstall", after(configure("one")), uninstall("one")],
])("the preview of %s holds no secret", (_, workspace, change) => {
  const { files } = recipeQueries.changePreview(workspace, { change }).changes;
  expect(files.length).toBeGreaterThan(1);
  const replies = files.map(({ path }) => recipeQueries.changePreview(workspace, { change, shown: path }));
  expect(JSON.stringify(replies)).not.toMatch(/hunter|swordfish/);
});

test("a link takes only the answers that its recipes show to be no secret", () => {
  const answers = {
    "repo/packages/one.yaml": { word: "a", note: "kept", api_key: "b", gone: "c" },
    "repo/packages/two.yaml": { note: "https://me:pass@example.com/" },
    "elsewhere.yaml": { note: "d" },
  };
  expect(shareableAnswers(FILES, answers)).toEqual({ "repo/packages/one.yaml": { note: "kept" } });
});
