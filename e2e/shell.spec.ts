import { importZip, zipOf } from "./support/files.ts";
import { expect, Studio, test } from "./support/studio.ts";

test("what is typed is still there after a reload", async ({ studio, page }) => {
  await studio.create("notes/模型.txt", "one\ntwo\n");
  await studio.replace("two", "2 🚀");
  await studio.saved();
  await page.reload();
  await studio.saved();
  expect(await studio.text()).toBe("one\n2 🚀\n");
});

test("a file can be renamed and deleted by keyboard, and each is undone", async ({ studio, page }) => {
  const tree = page.getByRole("tree", { name: "Files" });
  const row = (name) => tree.getByRole("treeitem", { name, exact: true });
  await studio.create("a.txt", "kept");
  await tree.press("F2");
  await page.getByRole("textbox", { name: "Path" }).fill("prod.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("prod.yaml exists already");
  await page.getByRole("textbox", { name: "Path" }).fill("b.txt");
  await page.keyboard.press("Enter");
  await expect(row("b.txt")).toHaveAttribute("aria-selected", "true");
  await tree.press("Delete");
  await expect(row("b.txt")).toBeHidden();
  await tree.press("Control+z");
  await expect(row("b.txt")).toBeVisible();
  await tree.press("Control+z");
  await studio.open("a.txt");
  expect(await studio.text()).toBe("kept");
});

test("a crashed engine restarts with nothing lost", async ({ studio, page }) => {
  await studio.create("a.txt", "before");
  const engine = page.workers().find((worker) => worker.url().includes("engine"))!;
  const restarted = page.waitForEvent("worker", (worker) => worker.url().includes("engine"));
  page.removeAllListeners("pageerror");
  await engine.evaluate(() => void setTimeout(() => reportError(new Error("crash"))));
  await page.keyboard.type(" and after");
  await restarted;
  await page.getByRole("tree").press("F2");
  await page.getByRole("textbox", { name: "Path" }).fill("b.txt");
  await page.keyboard.press("Enter");
  await studio.open("b.txt");
  expect(await studio.text()).toBe("before and after");
});

test("a path that is typed and confirmed without a pause opens that file", async ({ studio, page }) => {
  await studio.open("prod.yaml");
  const before = await studio.text();
  await page.keyboard.press("Control+p");
  await page.keyboard.type("asset.acl\n");
  await expect(studio.editor).toHaveAttribute("data-uri", /asset\.acl$/);
  await studio.open("prod.yaml");
  expect(await studio.text()).toBe(before);
});

test("an editor that starts while the workspace is being switched shows the new one's text", async ({ browser }) => {
  const studio = new Studio(await browser.newPage());
  const { page } = studio;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/CodeEditor.*\.js$/, (route) => held.then(() => route.continue()));
  await studio.visit();
  const preview = page.locator("pre", { hasText: "version: v1" });
  await expect(preview).toBeVisible();
  const keepBusy = (name, milliseconds) =>
    void page
      .workers()
      .find((worker) => worker.url().includes(name))
      .evaluate((duration) => {
        for (const end = Date.now() + duration; Date.now() < end;);
      }, milliseconds);
  // The engine answers the editor's first question after the switch has begun, and before storage lets it end.
  keepBusy("engine", 3000);
  keepBusy("storage", 5000);
  release();
  await expect(page.locator("[data-keybinding-context]")).toBeAttached();
  await importZip(studio, "other", zipOf({ "deploy.yaml": "version: other\n" }));
  await studio.open("deploy.yaml");
  expect(await studio.text()).toBe("version: other\n");
});
