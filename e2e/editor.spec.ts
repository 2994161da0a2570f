import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { unzipSync } from "fflate";
import { expect, test } from "./support/studio.ts";

test("completes a resource from a snippet, through broken text", async ({ studio, page }) => {
  await studio.create("new/deploy.yaml", "version: v1\nresources:\n  ai: {kind: inference.Provider, impl: openai}\n  ");
  const suggestion = (name: string) => page.locator(".suggest-widget .monaco-list-row.focused", { hasText: name });
  await page.keyboard.type("inference.Ass");
  await expect(suggestion("inference.Assembly/unified")).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("models");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Control+Space");
  await expect(suggestion("inference.Provider/openai")).toBeVisible();
  await page.keyboard.press("Enter");
  expect(await studio.text()).toContain(
    "\n  models:\n    kind: inference.Assembly\n    impl: unified\n    deps:\n      provider: ai",
  );
});

test("follows a path, lists references and the outline, and renames with one undo", async ({ studio, page }) => {
  await studio.open("deploy.yaml");
  await studio.select("support.yaml");
  await page.keyboard.press("F12");
  await expect(studio.editor).toHaveAttribute("data-uri", "workspace:/graphs/support.yaml");

  await studio.create("new/deploy.yaml", "version: v1\nresources:\n  bus: {kind: event.Bus, impl: memory}\n");
  await studio.create("new/drydock.yaml", "deployments: {both: [deploy.yaml, more.yaml]}\n");
  await studio.create("new/more.yaml", "runtime: {event_bus: bus }\n");
  await studio.select(" bus");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+F12");
  await expect(page.locator(".peekview-widget .ref-tree")).toContainText("deploy.yaml");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "Rename input" }).fill("on");
  await page.keyboard.press("Enter");
  await expect(studio.editor).toContainText('event_bus: "on"');
  await studio.open("new/deploy.yaml");
  await expect(studio.editor).toContainText('"on": {kind');
  await page.keyboard.press("Control+z");
  await expect(studio.editor).toContainText("bus: {kind");

  await studio.command("Outline of this file");
  await expect(page.locator(".quick-input-list")).toContainText("resources");
  await page.keyboard.press("Escape");
  await studio.open("new/more.yaml");
  await expect(studio.editor).toContainText("event_bus: bus");
});

test("a hover shows the user's text as text", async ({ studio, page }) => {
  const prompt = "**Loud** [link](https://example.com) <b>?";
  await studio.create(
    "repository/packages/new.yaml",
    `options: [{id: loud, prompt: "${prompt}"}]\ncomponents: [{when: {loud: no}}]`,
  );
  await studio.editor.getByText("loud").last().hover();
  await expect(page.locator(".monaco-hover").first()).toContainText(prompt);
  await expect(page.locator(".monaco-hover .markdown-hover a")).toHaveCount(0);
});

test("a quick fix after wide characters replaces exactly the misspelt name", async ({ studio, page }) => {
  const text = (name: string) =>
    `version: v1\nresources:\n  store: {kind: x}\n  模型𠮷🚀: {kind: x, deps: {模型𠮷🚀: ${name}}}`;
  await studio.create("new/deploy.yaml", text("stoer"));
  await studio
    .region("Problems")
    .getByRole("button", { name: /No resource is named "stoer"/ })
    .click();
  await expect(studio.editor.getByRole("textbox", { name: "Editor for" })).toBeFocused();
  await page.keyboard.press("Control+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("stoer");
  await page.keyboard.press("Control+.");
  await expect(page.locator(".action-widget").first()).toContainText('Change to "store"');
  await page.keyboard.press("Enter");
  await expect(studio.region("Problems")).not.toContainText("stoer");
  expect(await studio.text()).toBe(text("store"));
});

test("a byte order mark shifts no mark, and survives a fix from Problems", async ({ studio, page }) => {
  const text = (key: string) => Buffer.from(`\uFEFF${key}: {bom: [bom.yaml]}\r\n`);
  await page.getByLabel("Import files or zip").setInputFiles([
    { name: "bom.yaml", mimeType: "text/yaml", buffer: Buffer.from("\uFEFFVersion: v1\r\nresources: {}\r\n") },
    { name: "other.yaml", mimeType: "text/yaml", buffer: text("untouched") },
  ]);
  const row = studio.region("Problems").locator("[data-index]", { hasText: '"Version" is read as' });
  await row.getByRole("button", { name: "Quick fix" }).click();
  await page.getByRole("menuitem", { name: 'Change to "version"' }).click();
  await expect(row).toHaveCount(0);
  await studio.button("Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Workspace as zip" }).click();
  const files = unzipSync(await readFile(await (await download).path()));
  expect(Buffer.from(files["bom.yaml"]!).toString()).toBe("\uFEFFversion: v1\r\nresources: {}\r\n");
  expect(Buffer.from(files["other.yaml"]!)).toEqual(text("untouched"));
});

test("typing in 10,000 lines loses nothing, and the problems are those of the final text", async ({ studio, page }) => {
  const resources = Array.from(
    { length: 3333 },
    (_, index) => `  bus${index}:\n    kind: event.Bus\n    impl: memory\n`,
  );
  await studio.create("new/deploy.yaml", `version: v1\nresources:\n${resources.join("")}runtime:\n  event_bus: `);
  await page.keyboard.type("there is no such bus");
  await expect(studio.editor).toContainText("event_bus: there is no such bus");
  await expect(studio.region("Problems").getByRole("button", { name: /runtime\.event_bus/ })).toHaveText([
    /"there is no such bus"/,
  ]);
});

test("searches all files, and a moved file's references follow", async ({ studio, page }) => {
  await studio.open("graphs/support.yaml");
  await studio.command("Rename or move this file");
  await page.getByRole("textbox", { name: "Path" }).fill("graphs/helpdesk.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Updated 1 path: deploy.yaml")).toBeVisible();

  await page.keyboard.press("Control+Shift+F");
  await expect(page.getByRole("combobox", { name: "Search in all files" })).toBeFocused();
  await page.keyboard.type("graphs/HELP");
  await expect(page.getByText("1 match in 1 file")).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).exclude(".monaco-editor").analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(studio.editor).toContainText("graph: {file: graphs/helpdesk.yaml}");

  await studio.open("graphs/helpdesk.yaml");
  await studio.command("Delete this file");
  await expect(page.getByText("is still referred to at deploy.yaml")).toBeVisible();
});
