import { createHash } from "node:crypto";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/studio.ts";

const PATH = ".a3s/asset.acl";
const IDENTITY = /^sha256:[0-9a-f]{64}$/;

test.beforeEach(({ studio }) => studio.open(PATH));

test("the identity is the digest of the canonical text, and follows each keystroke", async ({ studio, page }) => {
  const view = studio.region("Release identity");
  const identity = view.locator("code").filter({ hasText: IDENTITY });
  const canonical = await view.locator("pre").textContent();
  await expect(identity).toHaveText(`sha256:${createHash("sha256").update(canonical!).digest("hex")}`);
  await expect(view).toContainText("does not prove that the release can be deployed");

  await studio.select("9090");
  for (const port of ["8", "81"]) {
    await page.keyboard.type(port.at(-1)!);
    const edited = canonical!.replace("9090", port);
    await expect(identity).toHaveText(`sha256:${createHash("sha256").update(edited).digest("hex")}`);
  }

  await page.keyboard.type("999");
  await expect(view).toContainText("Rejected");
  await expect(view).toContainText("Out of date");
  await expect(identity).toHaveCount(0);
});

test("a pin tells formatting from a changed field, and outlives a reload", async ({ studio, page }) => {
  const view = studio.region("Release identity");
  await studio.button("Pin this identity").click();
  await expect(view.getByRole("status")).toHaveText("Matches.");
  await studio.replace("port = 9090", "port=9090 # the probes");
  await expect(view.getByRole("status")).toContainText("only formatting");
  await studio.replace("9090", "81");
  await studio.saved();
  await page.reload();
  await expect(view.getByRole("table", { name: "Changed fields" }).getByRole("row")).toHaveText([
    /Field/,
    "health.port909081",
  ]);

  await studio.button("Paste one…").click();
  await page.getByRole("textbox", { name: "Expected identity" }).fill("latest");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("64 hexadecimal digits");
  await page.getByRole("textbox", { name: "Expected identity" }).fill(`sha256:${"0".repeat(64)}`);
  await page.keyboard.press("Enter");
  await expect(view.getByRole("status")).toHaveText("Does not match.");
});

test("a runtime profile is saved to drydock.yaml, and gives a compatibility table", async ({ studio, page }) => {
  const view = studio.region("Release identity");
  await studio.button("Add a runtime profile").click();
  await studio.button("Remove secrets.external").click();
  await expect(view.getByRole("row", { name: "secrets.external" })).toContainText("unmet");
  await expect(view).toContainText("Admitted, but not compatible");
  expect((await new AxeBuilder({ page }).include('[aria-label="Release identity"]').analyze()).violations).toEqual([]);

  await studio.button("Add an entry to capabilities").click();
  await page.getByRole("textbox", { name: "Name" }).fill("secrets.external");
  await page.keyboard.press("Enter");
  await view.getByRole("textbox", { name: "secrets.external" }).fill("3");
  await expect(view.getByRole("row", { name: "secrets.external" })).toHaveText("secrets.external13met");
  await studio.open("drydock.yaml");
  expect(await studio.text()).toContain("  capabilities:\n    runtime.service: 1\n    secrets.external: 3\n");
});

test("the form edits the text in place, and one undo restores the bytes", async ({ studio, page }) => {
  const original = await studio.text();
  await studio.showView("Form");
  const form = studio.region("Release form");
  await form.getByRole("textbox", { name: "port", exact: true }).fill("70000");
  await page.keyboard.press("Enter");
  await expect(form).toContainText("must be a whole number from 1 to 65535");
  await page.keyboard.press("Control+z");
  await expect(form.getByRole("textbox", { name: "port", exact: true })).toHaveValue("9090");
  expect(await studio.text()).toBe(original);

  await studio.button("Rename openai-api-key").click();
  await page.getByRole("textbox", { name: "Name" }).fill("model-key");
  await page.keyboard.press("Enter");
  await expect(form.getByRole("group", { name: "model-key" })).toBeVisible();
  await studio.button("Add an item to args").click();
  await expect(form.getByRole("textbox", { name: "args 3" })).toBeFocused();
  await page.keyboard.type("-v\n");
  await expect(studio.editor).toContainText('"-v"');
  expect(await studio.text()).toBe(original.replace("openai-api-key", "model-key").replace('.yaml"]', '.yaml", "-v"]'));
});

test("the editor comments and folds ACL", async ({ studio, page }) => {
  await studio.select("port = 9090");
  await page.keyboard.press("Control+/");
  await expect(studio.editor).toContainText("# port = 9090");
  await expect(async () => {
    await page.keyboard.press("Control+Shift+[");
    await expect(studio.editor).not.toContainText("readiness_path", { timeout: 1000 });
  }).toPass();
});

test("a pinned identity follows a rename, and its undo", async ({ studio, page }) => {
  const status = studio.region("Release identity").getByRole("status");
  await studio.button("Pin this identity").click();
  await studio.command("Rename or move this file");
  await page.getByRole("textbox", { name: "Path" }).fill("other/asset.acl");
  await page.keyboard.press("Enter");
  await expect(studio.editor).toHaveAttribute("data-uri", "workspace:/other/asset.acl");
  await expect(status).toHaveText("Matches.");
  await studio.button("Undo").click();
  await studio.open(PATH);
  await expect(status).toHaveText("Matches.");
});
