import AxeBuilder from "@axe-core/playwright";
import { packagesOf, VOICE } from "./support/packages.ts";
import { expect, test } from "./support/studio.ts";

/** One file of each role. Their views are whatever tabs the page offers. */
const FILES = [
  "deploy.yaml",
  "graphs/support.yaml",
  VOICE,
  "repository/repository.yaml",
  "agents/assistant/agent.yaml",
  ".a3s/asset.acl",
  "support/agent.yaml",
  "drydock.yaml",
];
const DIALOG_COMMANDS = [
  "Open a file by path",
  "New file",
  "New recipe",
  "New component",
  "Open an example",
  "Share a link",
];

async function expectAccessible(page, place, within?) {
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
  const { violations } = await (within ? axe.include(within) : axe).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect.soft(serious, place).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in any view, panel or dialog: ${colorScheme}`, async ({ studio, page }) => {
    test.setTimeout(300_000);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const checkOverlay = async (role, place) => {
      await expect(page.getByRole(role)).toBeVisible();
      await studio.settled();
      await expectAccessible(page, place, `[role="${role}"]`);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toBeHidden();
    };

    await page.getByRole("button", { name: /^models,/ }).click();
    await studio.button("Inspector").click();
    await expect(studio.region("Inspector")).toContainText("models");
    await expectAccessible(page, "inspector");
    await page.getByRole("button", { name: /^models,/ }).press("Delete");
    await checkOverlay("dialog", "delete a resource");
    await studio.button("Add").click();
    await checkOverlay("dialog", "add a resource");

    await studio.open(VOICE);
    await studio
      .region("Package options")
      .getByRole("button", { name: /command/i })
      .click();
    await checkOverlay("dialog", "commands of a package");
    await packagesOf(studio).field("Speech API key").fill("hunter2");
    await packagesOf(studio).apply();

    await studio.create("unlisted.yaml", "a: 1\n");
    for (const path of [...FILES, "unlisted.yaml"]) {
      await studio.open(path);
      await studio.settled();
      await expectAccessible(page, path);
      for await (const title of studio.eachView())
        await expectAccessible(page, `${path}: ${title}`, '[role="tabpanel"]');
    }

    for (const button of await page.locator('header [aria-haspopup="menu"]').all()) {
      await button.click();
      await checkOverlay("menu", await button.textContent());
    }
    await studio.button("Commands").click();
    await checkOverlay("dialog", "palette");
    for (const title of [...DIALOG_COMMANDS, "Export the workspace as zip"]) {
      await studio.command(title);
      await checkOverlay("dialog", title);
    }
    await studio.open("agents/assistant/agent.yaml");
    await studio.button("Uninstall").click();
    await checkOverlay("dialog", "uninstall");

    for (const button of await page.getByRole("navigation", { name: "Panels" }).locator("[aria-pressed]").all()) {
      if ((await button.getAttribute("aria-pressed")) === "false") await button.click();
      await studio.settled();
      await expectAccessible(page, await button.getAttribute("aria-label"));
    }
    await page.keyboard.press("Control+Shift+F");
    await page.getByPlaceholder("Search in all files").fill("openai");
    await expect(page.getByRole("complementary").getByLabel("Matches")).toContainText("deploy.yaml");
    await expectAccessible(page, "search results", "aside");
    await studio.button("History").click();
    await page
      .getByRole("complementary")
      .getByRole("button", { name: /install/i })
      .first()
      .click();
    await checkOverlay("dialog", "checkpoint");

    await studio.command("Open an example");
    await page.getByRole("dialog").getByRole("button", { name: /fault/i }).click();
    await expect(studio.region("Problems")).toContainText("errors");
    for (const path of ["deploy.yaml", "agent.yaml", ".a3s/asset.acl"]) {
      await studio.open(path);
      await studio.settled();
      await expectAccessible(page, `faulty ${path}`);
    }
    await page.setViewportSize({ width: 390, height: 844 });
    await expect(page.getByRole("navigation", { name: "Panes" })).toBeVisible();
    await expectAccessible(page, "phone");
  });
}

test("the main job is done by keyboard alone, with the focus always in sight", async ({ studio, page }) => {
  const { keyboard } = page;
  const { form, changes } = packagesOf(studio);
  const unmarkedFocus = () =>
    page.evaluate(() => {
      const focused = document.activeElement!;
      const drawsItsOwn = focused.closest('.monaco-editor, [data-node], [data-edge], [role="separator"]');
      return drawsItsOwn || getComputedStyle(focused).outlineStyle !== "none" ? "" : focused.outerHTML.slice(0, 200);
    });
  const reach = async (target, key = "Tab") => {
    await expect(target).toBeAttached();
    for (let presses = 0; presses < 30; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await keyboard.press(key);
      expect(await unmarkedFocus()).toBe("");
    }
    await expect(target).toBeFocused();
  };
  const editorFor = (path) => page.getByRole("textbox", { name: `Editor for ${path}.` });
  const open = async (path) => {
    await keyboard.press("Control+p");
    await expect(page.getByRole("combobox", { name: "Open a file" })).toBeFocused();
    await keyboard.type(`${path}\n`);
    await expect(editorFor(path)).toBeFocused();
  };

  await reach(editorFor("deploy.yaml"), "F6");
  await keyboard.press("Control+f");
  await keyboard.type("provider: openai");
  await expect(studio.editor.locator(".matchesCount")).toHaveText("1 of 1");
  for (const key of ["Escape", "End", "x"]) await keyboard.press(key);
  await reach(page.getByRole("tab", { name: "Graph", exact: true }), "F6");
  await reach(page.locator('[data-node][tabindex="0"]'));
  await reach(studio.button("Show problems"), "F6");
  await reach(studio.region("Problems").getByRole("button", { name: "openaix" }));
  await keyboard.press("Enter");
  await expect(editorFor("deploy.yaml")).toBeFocused();
  await keyboard.insertText("openai");
  await expect(studio.region("Problems")).toContainText("None");

  await open(VOICE);
  await reach(page.getByRole("tab", { name: "Options" }), "F6");
  await reach(form.getByRole("radio", { name: "direct", exact: true }));
  await keyboard.press("ArrowDown");
  await expect(changes).toContainText("voice_summarizer");
  await reach(studio.button("Install"));
  await keyboard.press("Enter");
  await expect(form.getByText("Installed", { exact: true })).toBeVisible();

  await reach(page.getByRole("banner").getByRole("button").first(), "Shift+F6");
  await reach(studio.button("Export"));
  await keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Core as zip" })).toBeFocused();
  const download = page.waitForEvent("download");
  await keyboard.press("Enter");
  expect((await download).suggestedFilename()).toMatch(/\.zip$/);
  await expect(studio.button("Export")).toBeFocused();
  await reach(studio.button("Share"));
  await keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Share link" })).toHaveValue(/#share=/);
  await keyboard.press("Escape");
  await expect(studio.button("Share")).toBeFocused();
});

test("a file's menu opens on a right click and by keyboard, and gives the keyboard back", async ({ studio, page }) => {
  const tree = page.getByRole("tree", { name: "Files" });
  await tree.getByRole("treeitem", { name: "prod.yaml" }).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Rename or move" }).click();
  await expect(page.getByRole("textbox", { name: "Path" })).toHaveValue("prod.yaml");
  await page.keyboard.press("Escape");
  await expect(tree).toBeFocused();

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Shift+F10");
  await expect(page.getByRole("menuitem", { name: "New file" })).toBeFocused();
  await page.keyboard.press("End");
  await expect(page.getByRole("menuitem", { name: "Delete" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(tree.getByRole("treeitem", { name: "drydock.yaml" })).toBeHidden();
  await expect(tree).toBeFocused();
  await studio.saved();
});
