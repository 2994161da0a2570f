import { expect, test } from "vitest";
import { FileTree } from "../../engine/files/tree.ts";
import { packTree } from "../../exchange/pack.ts";
import { engine } from "./host.ts";

const VISIT = { environment: new Map(), requireEnvironment: false };
const START = { line: 1, column: 1 };

test("a call that waits for the registry is answered on its own state, and a broken document stays one", async () => {
  engine.load(packTree(FileTree.ofTexts({ "app.yaml": "version: v1\nresources: {}\n" })), VISIT, 1);
  const sound = engine.query("problems", {});
  expect((await engine.query("documents", undefined)).value).toMatchObject([{ path: "app.yaml" }]);
  engine.apply({ kind: "edit", path: "app.yaml", edits: [{ from: START, to: START, text: "[" }] }, 2);
  const broken = engine.query("problems", {});
  expect(await sound).toMatchObject({ revision: 1, value: { counts: { error: 0 } } });
  expect(await broken).toMatchObject({ revision: 2, value: { files: [["app.yaml", "error"]] } });
});
