import { expect, test } from "vitest";
import { FileTree } from "../engine/files/tree.ts";
import { filesIn } from "../engine/testing/disk.ts";
import { reviewAsMarkdown } from "../engine/workspace/review/markdown.ts";
import { Workspace } from "../engine/workspace/workspace.ts";
import { review } from "./review.ts";

const STARTER = FileTree.ofTexts(filesIn("fixtures/starter"));

function edited(tree, path, from, to) {
  expect(tree.text(path)).toContain(from);
  return tree.withText(
    path,
    tree.text(path).replace(from, () => to),
  );
}

const reviewOf = (after, before = STARTER) => review(new Workspace(before), new Workspace(after));
const told = ({ documents }) =>
  documents.flatMap(({ document, status, differences }) => [
    `${document.name ?? document.type}: ${status}`,
    ...differences.map(({ area, label, before = "-", after = "-" }) =>
      area === "identity" ? area : `${area} ${label}: ${before} => ${after}`,
    ),
  ]);

test("the same files have no differences", () => expect(reviewAsMarkdown(reviewOf(STARTER))).toBe("No differences.\n"));

test.each([
  ["deploy.yaml", "impl: js", "impl: 'js' # quoted", ["dev: formatting", "prod: formatting"]],
  [".a3s/asset.acl", "health {", "# probes\n  health   {", ["release: formatting"]],
  ["support/agent.yaml", "version: 1", "version:   1", ["spec: formatting"]],
  [
    "deploy.yaml",
    "15m",
    "20m",
    ["dev: changed", 'setting runtime.sessions.idle_timeout: "15m" => "20m"', "prod: no-effect"],
  ],
  ["prod.yaml", "pool_size: 8", "pool_size: 9", ["prod: changed", "setting resources.scripts.pool_size: 8 => 9"]],
  [
    ".a3s/asset.acl",
    '"ephemeral"',
    '"read_only"',
    ["release: changed", "identity", "field storage.workspace: ephemeral => read_only"],
  ],
  [
    "agents/assistant/agent/pipelines.yaml",
    "parallel: []",
    "parallel: [extra]",
    ["core: changed", "pipeline input.parallel: (empty) => extra"],
  ],
])("an edit to %s from %s to %s is told by its meaning", (path, from, to, expected) => {
  expect(told(reviewOf(edited(STARTER, path, from, to)))).toEqual(expected);
});

test("a new resource brings its edges, its place in the order and its needs", () => {
  const added =
    '  extra:\n    kind: checkpoint.Store\n    impl: workspace\n    deps: {workspace: files}\n    settings: {prefix: "${env:PREFIX}"}\n  scripts:';
  const result = reviewOf(edited(STARTER, "prod.yaml", "  scripts:", added));
  expect(result.documents[0].differences.map(({ area }) => area)).toEqual(["resource", "dependency", "order"]);
  expect(result.needs).toMatchObject([{ label: "env PREFIX", after: "required" }]);
});

test("a prompt that changed is no mere formatting", () => {
  expect(told(reviewOf(edited(STARTER, "graphs/prompts/answer.txt", "patient", "brisk")))).toContain(
    "file graphs/prompts/answer.txt: as it was => edited",
  );
});

test("a secret that changed is said to have, and is never shown", () => {
  const withSecrets = (mark) => {
    const keyed = edited(STARTER, "deploy.yaml", "${secret:OPENAI_API_KEY}", `sk-${mark}`);
    return edited(
      keyed,
      "deploy.yaml",
      "transport: http",
      `transport: http\n          headers: {X-Copy: &h "Bearer ${mark}", Authorization: *h}`,
    ).withText("notes.yaml", `password: ${mark}`);
  };
  const result = reviewOf(withSecrets("MARK2"), withSecrets("MARK1"));
  expect(JSON.stringify(result)).not.toContain("MARK");
  expect([result.documents[0].differences.length, result.otherFiles.length]).toEqual([3, 1]);
});

test("users' text stays text in Markdown", () => {
  const markdown = reviewAsMarkdown(reviewOf(edited(STARTER, "deploy.yaml", "name: Support", 'name: "a|b `c` <img>"')));
  expect(markdown).toContain("| `Support` | `` a\\|b `c` <img> `` |");
});
