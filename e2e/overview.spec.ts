import { readFileSync } from "node:fs";
import { importZip, zipOf } from "./support/files.ts";
import { expect, test } from "./support/studio.ts";

test("the overview says what stands between each document and shipping", async ({ studio, page }) => {
  await studio.button("Overview").click();
  const overview = studio.region("Overview");
  await expect(overview.getByRole("heading", { name: "Ready to ship" })).toBeVisible();
  await expect(overview.getByText("Passes")).toHaveCount(6);

  await overview.getByRole("button", { name: "Find the faults" }).click();
  await expect(studio.region("Problems")).toContainText("6 errors");
  await studio.button("Overview").click();
  await expect(overview.getByRole("heading", { name: "Not ready: 6 errors to mend" })).toBeVisible();
  await overview.getByRole("button", { name: /health\.port/ }).click();
  await expect(studio.editor).toHaveAttribute("data-uri", /asset\.acl$/);
  await expect(studio.editor.getByRole("textbox", { name: "Editor for" })).toBeFocused();
  await page.keyboard.type("port = 8080");
  await expect(studio.region("Problems")).toContainText("5 errors");
});

test("many documents are shown fifty at a time, and a faulty one first", async ({ studio }) => {
  const files = Array.from({ length: 70 }, (_, n) => [
    `app${n}/deploy.yaml`,
    `version: v1\n${n === 69 ? "resorces" : "resources"}: {}\n`,
  ]);
  await importZip(studio, "many", zipOf(Object.fromEntries(files)));
  const cards = studio.region("Overview").getByRole("button", { name: /^app\d+/ });
  await expect(cards).toHaveCount(50);
  await expect(cards.first()).toContainText("app69");
  await studio.button("Show more").click();
  await expect(cards).toHaveCount(70);
  await expect(studio.button("Show more")).toBeHidden();
});

test("needs are listed, exported, and given a slot or a release", async ({ studio, page }) => {
  await studio.open("deploy.yaml");
  await studio.replace("secret:OPENAI_API_KEY", "secret:OTHER_KEY");
  await expect(studio.region("Problems")).toContainText("OTHER_KEY has no slot");
  await studio.showView("Needs");
  const needs = studio.region("Needs");
  const row = (name) => needs.getByRole("listitem").filter({ hasText: name });
  await expect(row("OPENAI_API_KEY")).toContainText("slot openai-api-key");
  await needs.getByRole("button", { name: "Add a slot for OTHER_KEY" }).click();
  await expect(row("OTHER_KEY")).toContainText("slot other-key");
  await expect(studio.region("Problems")).not.toContainText("has no slot");

  const [download] = await Promise.all([page.waitForEvent("download"), studio.button(".env.example").click()]);
  const assignments = readFileSync(await download.path(), "utf8").match(/^\w+=$/gm);
  expect(assignments).toEqual(["HELPDESK_URL=", "OPENAI_API_KEY=", "OTHER_KEY="]);

  await studio.open(".a3s/asset.acl");
  await studio.command("Delete this file");
  await studio.command("List what the workspace needs");
  await studio.button("Draft a release").click();
  await expect(studio.editor).toHaveAttribute("data-uri", /asset\.acl$/);
  const draft = await studio.text();
  expect(draft).toContain('destination = "OTHER_KEY"');
  expect(draft).toContain('persistent_data = "external"');
  await expect(studio.region("Problems")).toContainText("artifact.digest");
});

test("a review against a link tells meaning from formatting, on the graph and as Markdown", async ({
  studio,
  page,
}) => {
  await studio.button("Share").click();
  const link = page.getByRole("textbox", { name: "Share link" });
  await expect(link).toHaveValue(/#share=/);
  const address = await link.inputValue();
  await page.keyboard.press("Escape");

  await studio.open("prod.yaml");
  await studio.setText(
    (await studio.text()).replace("  scripts:", "  audit: {kind: event.Bus, impl: memory}\n  scripts:"),
  );
  await studio.open("support/agent.yaml");
  await studio.replace("version: 1", "version: 1 # the only one");
  await studio.open(".a3s/asset.acl");
  await studio.replace("9090", "9091");

  await studio.command("Review changes");
  await studio.button("Compare with").click();
  await page.getByRole("menuitem", { name: "A link" }).click();
  await page.getByRole("textbox", { name: "Link" }).fill(address);
  await page.keyboard.press("Enter");
  const review = studio.region("Review");
  await expect(review).toContainText("spec, formatting only");
  await expect(review.getByRole("listitem").filter({ hasText: "health.port" })).toContainText("90909091");
  await expect(review.locator('[data-node][data-change="added"]')).toHaveAccessibleName(/audit/);
  await studio.button("Copy as Markdown").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("| resource | `audit` |  | `event.Bus/memory` |");
});

for (const [noun, region] of Object.entries({
  deployment: "Dependency graph",
  release: "Release identity",
  "agent spec": "Agent spec",
})) {
  test(`an empty workspace starts a sound ${noun}`, async ({ studio, page }) => {
    await studio.command("New workspace");
    await page.getByRole("textbox", { name: "Name" }).fill("Fresh");
    await page.keyboard.press("Enter");
    await studio.button(`New ${noun}`).click();
    await studio.button("Create").click();
    await expect(studio.region(region)).toBeVisible();
    await studio.settled();
    await expect(studio.region("Problems")).toContainText("None");
  });
}
