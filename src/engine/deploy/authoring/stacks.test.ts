import { expect, test } from "vitest";
import { applyChanges } from "../../files/plan.ts";
import { FileTree } from "../../files/tree.ts";
import { planStack } from "./stacks.ts";

const FILES = { "app/a.yaml": "", "app/b.yaml": "" };
const CONFIG = "deployments:\n  dev: [a.yaml, b.yaml] # ours\n";
const DEV = { name: "dev", config: "app/drydock.yaml", layers: ["app/a.yaml", "app/b.yaml"] };

test("a lone deployment that gets a layer becomes a stack in a new drydock.yaml", () => {
  const tree = FileTree.ofTexts(FILES);
  const { changes, stack } = planStack(tree, { layers: ["app/a.yaml"] }, { op: "add", layer: "app/b.yaml" });
  expect(stack).toBe("main");
  expect(applyChanges(tree, changes).text("drydock.yaml")).toBe(
    "deployments:\n  main:\n    - app/a.yaml\n    - app/b.yaml\n",
  );
});

test.each([
  [{ op: "move", layer: "app/b.yaml", by: -1 }, "deployments:\n  dev: [b.yaml, a.yaml] # ours\n"],
  [{ op: "remove", layer: "app/a.yaml" }, "deployments:\n  dev: [b.yaml] # ours\n"],
  [{ op: "rename", name: "test" }, "deployments:\n  test: [a.yaml, b.yaml] # ours\n"],
  [{ op: "copy", name: "prod" }, `${CONFIG}  prod:\n    - a.yaml\n    - b.yaml\n`],
  [{ op: "add", layer: "app/a.yaml" }, CONFIG],
])("%j is written from the folder of drydock.yaml", (gesture, expected) => {
  const tree = FileTree.ofTexts({ ...FILES, [DEV.config]: CONFIG });
  expect(applyChanges(tree, planStack(tree, DEV, gesture).changes).text(DEV.config)).toBe(expected);
});
