import { expect, test } from "vitest";
import { applyChanges } from "../../../engine/files/plan.ts";
import { FileTree } from "../../../engine/files/tree.ts";
import { CORE, install, STARTER } from "../../../engine/packages/testing/starter.ts";
import { withNotedSecretPlaces } from "../../../engine/workspace/secret-notes.ts";
import { Workspace } from "../../../engine/workspace/workspace.ts";
import { decodeLink } from "../../../exchange/link/link.ts";
import { packTree } from "../../../exchange/pack.ts";
import { readZip } from "../../../exchange/zip/read.ts";
import { filePlans } from "../plans/files.ts";
import { historyPlans } from "../plans/history.ts";
import { exchangeQueries } from "./exchange.ts";

const SECRET = "marked-secret";
const INSTALLED = install(STARTER, "voice_reply", { mode: "summary", api_key: SECRET });

const zipOf = (tree, path, secrets?) =>
  exchangeQueries.exportZip(new Workspace(tree), { part: { type: "core", path }, secrets });
const unzipped = async ({ zip }) => (await readZip(zip, { keepWrapper: true })).tree;
const shared = (tree) =>
  decodeLink(exchangeQueries.shareLink(new Workspace(tree), { state: { name: "" } }).fragment).tree;
const holdsSecret = (tree) => tree.walk().some(([path]) => tree.text(path)?.includes(SECRET));

test("a zip asks only about the secrets that it would hold", () => {
  expect(zipOf(INSTALLED, CORE).secrets.listed).toMatchObject([{ file: `${CORE}/agent/lib/speech/config.yaml` }]);
  expect(zipOf(INSTALLED, "agents/voice_summarizer")).toMatchObject({ name: "voice_summarizer" });
});

test.each(["keep", "blank"])("a core's hashes are true after the choice to %s", async (choice) => {
  const tree = await unzipped(zipOf(INSTALLED, CORE, choice));
  expect(tree.list("").map(([name]) => name)).toEqual(["assistant", "voice_summarizer"]);
  expect(holdsSecret(tree)).toBe(choice === "keep");
  expect(new Workspace(tree).diagnostics).toEqual([]);
});

test("a core that is the whole workspace is packed under its id", async () => {
  const tree = await unzipped(zipOf(new FileTree(STARTER.entry(CORE)), ""));
  expect(tree.list("").map(([name]) => name)).toEqual(["assistant"]);
});

test("the obvious core is the open one, or else the only one with installs", () => {
  const obvious = (tree, open?) =>
    exchangeQueries.exportChoices(new Workspace(tree.with("agents/spare", STARTER.entry(CORE))), { type: "core", open })
      .obvious;
  expect(obvious(STARTER)).toBeUndefined();
  expect(obvious(INSTALLED)).toBe(CORE);
  expect(obvious(INSTALLED, "agents/spare/agent.yaml")).toBe("agents/spare");
});

const NOTED = withNotedSecretPlaces(FileTree.ofTexts({ "lib/config.yaml": `greeting: ${SECRET}\n` }), [
  { file: "lib/config.yaml", path: ["greeting"], packageId: "p" },
]);

test("a secret answer stays known when its file is moved", () => {
  const moved = applyChanges(NOTED, filePlans.movePath(new Workspace(NOTED), { from: "lib", to: "old/lib" }).changes);
  expect(shared(moved).text("old/lib/config.yaml")).toBe('greeting: ""\n');
});

test("a secret answer stays known when its file alone is restored", () => {
  const plan = historyPlans.restore(new Workspace(FileTree.empty), { files: packTree(NOTED), path: "lib/config.yaml" });
  expect(shared(applyChanges(FileTree.empty, plan.changes)).text("lib/config.yaml")).toBe('greeting: ""\n');
});

test("a variable's value is in no link", () => {
  const text = "version: v1\nresources:\n  a: {kind: secret.Store, impl: env, settings: {id: '${env:ID}'}}\n";
  const visit = { environment: new Map([["ID", SECRET]]), requireEnvironment: true };
  const workspace = new Workspace(FileTree.ofTexts({ "deploy.yaml": text }), visit);
  const { tree, state } = decodeLink(exchangeQueries.shareLink(workspace, { state: { name: "" } }).fragment);
  expect([tree.text("deploy.yaml"), state]).toEqual([text, { name: "" }]);
});
