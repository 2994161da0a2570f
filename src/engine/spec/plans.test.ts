import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyChanges, type Plan } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import { analyseSpec } from "./analyse.ts";
import { planConversion, planKeyReference, planPolicy } from "./plans.ts";
import { DENY_ALL } from "./policy.ts";

const SPEC = readFileSync("fixtures/starter/support/agent.yaml", "utf8");
const after = (tree: FileTree, plan: Plan) => applyChanges(tree, plan.changes);
const analyse = (tree: FileTree, path: string) =>
  analyseSpec(tree, path, { environment: new Map(), unsetVariables: "need" });

test("turns a pasted key into a reference that the policy allows", () => {
  const pasted = SPEC.replace("\n    env: OPENAI_API_KEY", " sk-pasted");
  const tree = FileTree.ofTexts({ "a.yaml": pasted, "drydock.yaml": "specs:\n  ./a.yaml: {}\n" });
  const fixed = after(tree, planKeyReference(tree, "a.yaml"));
  expect(fixed.text("a.yaml")).toBe(SPEC);
  expect(analyse(fixed, "a.yaml").policy?.secret_names).toEqual(["OPENAI_API_KEY"]);
  expect(planKeyReference(tree, "a.yaml", "not a name").changes).toEqual([]);
});

test("converts to JSON and back, and the policy follows", () => {
  const tree = FileTree.ofTexts({ "s/a.yaml": SPEC, "drydock.yaml": "specs:\n  s/a.yaml: { secret_names: [K] }\n" });
  const plan = planConversion(tree, "s/a.yaml");
  const converted = after(tree, plan);
  expect(plan.diagnostics).toMatchObject([{ code: "spec.comments_lost" }]);
  expect(analyse(converted, "s/a.json")).toMatchObject({
    spec: analyse(tree, "s/a.yaml").spec,
    policy: { secret_names: ["K"] },
  });
  expect(after(converted, planConversion(converted, "s/a.json")).text("s/a.yaml")).toBe(SPEC.replace(/#.*\n/, ""));
  expect(planConversion(tree.withText("s/a.json", ""), "s/a.yaml").changes).toEqual([]);
});

test.each([undefined, "# mine\nspecs:\n  s/a.yaml:\n    interpolate: [model] # why\n"])(
  "saves a policy, %#",
  (config) => {
    const tree = FileTree.ofTexts({ "s/a.yaml": SPEC, ...(config && { "drydock.yaml": config }) });
    const policy = { ...DENY_ALL, interpolate: ["model" as const], secret_names: ["KEY"] };
    const saved = after(tree, planPolicy(tree, "s/a.yaml", policy));
    expect(analyse(saved, "s/a.yaml").policy).toEqual(policy);
    expect(saved.text("drydock.yaml")).toContain(config ?? "specs:");
    expect(planPolicy(saved, "s/a.yaml", policy).changes).toEqual([]);
  },
);
