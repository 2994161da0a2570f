import { expect, test } from "vitest";
import { textOf } from "../files/entry.ts";
import { applyChanges } from "../files/plan.ts";
import { FileTree } from "../files/tree.ts";
import type { YamlChange } from "../yaml/change.ts";
import { analyseRelease } from "./analyse.ts";
import { planReleaseEdit, releaseForm } from "./form.ts";
import { draftManifest } from "./write.ts";

const TEXT = draftManifest([{ target: "environment", destination: "API_KEY" }], {
  workspace: "read_only",
  cache: "none",
  persistent_data: "none",
}).replace("args = []", 'args = ["a", "b"]');
const TREE = FileTree.empty.withText("asset.acl", TEXT);

function edited(change: YamlChange) {
  const { changes, diagnostics } = planReleaseEdit(TREE, "asset.acl", [change]);
  return diagnostics[0]?.code ?? textOf(applyChanges(TREE, changes).file("asset.acl")!);
}

test("shows each field of the contract with its value and its fault", () => {
  const { diagnostics } = analyseRelease("asset.acl", TREE.file("asset.acl")!);
  const { children } = releaseForm(TREE, "asset.acl", { diagnostics })!;
  const [digest, mediaType] = children.find(({ label }) => label === "artifact")!.children;
  expect([digest!.fault?.severity, mediaType!.fault]).toEqual(["error", undefined]);
  expect(children.find(({ label }) => label === "secret")!.children[0]!.children[1]).toMatchObject({
    path: ["secret", "api-key", "destination"],
    value: "API_KEY",
  });
});

test.each<[YamlChange, string | RegExp, string]>([
  [{ op: "set", path: ["health", "port"], value: 81n }, "8080", "81"],
  [{ op: "set", path: ["protocol"], value: "a3s.code.agent.v2" }, "agent.v1", "agent.v2"],
  [{ op: "set", path: ["entrypoint", "args", 2], value: "c" }, '"b"]', '"b", "c"]'],
  [{ op: "remove", path: ["entrypoint", "args", 0] }, '"a", ', ""],
  [{ op: "rename", path: ["secret", "api-key"], name: "main" }, '"api-key"', '"main"'],
  [{ op: "remove", path: ["secret"] }, /\n {2}secret "[^}]*}\n/, ""],
])("change %# touches only its own text", (change, before, after) => {
  expect(edited(change)).toBe(TEXT.replace(before, after));
});

test("refuses to remove a required field, and a label that is taken", () => {
  expect(edited({ op: "remove", path: ["health", "port"] })).toBe("release.cannot_change");
  expect(edited({ op: "rename", path: ["capability", "runtime.service"], name: "secrets.external" })).toBe(
    "release.cannot_change",
  );
});
