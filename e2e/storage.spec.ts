import { readdirSync, readFileSync } from "node:fs";
import {
  chooseFromMenu,
  downloaded,
  elsewhere,
  expectWorkspace,
  exported,
  shareLink,
  textsIn,
} from "./support/files.ts";
import { breakWrites, readPrivateFile, workerOf, writePrivateFiles } from "./support/storage.ts";
import { expect, Studio, test } from "./support/studio.ts";

const EXAMPLE = "Support agent (example)";

const fromWorkspaceMenu = (studio, item) => chooseFromMenu(studio, /^Workspace: /, item);
const shown = (studio) => studio.editor.locator(".view-lines");

async function answer({ page }, name) {
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
}

test("workspaces are made, duplicated, renamed, deleted and brought back", async ({ studio, page }) => {
  await fromWorkspaceMenu(studio, "New workspace");
  await answer(studio, "<b>Mine</b>");
  await expectWorkspace(studio, "<b>Mine</b>");
  await studio.create("a.txt", "original");
  await fromWorkspaceMenu(studio, "Duplicate workspace");
  await expectWorkspace(studio, "<b>Mine</b> (copy)");
  await studio.setText("copied");
  await fromWorkspaceMenu(studio, "Rename workspace");
  await answer(studio, "Copy");
  await expectWorkspace(studio, "Copy");
  await fromWorkspaceMenu(studio, "Delete workspace");
  await expect(shown(studio)).toHaveText("original");
  await page.getByRole("log").getByRole("button", { name: "Undo" }).click();
  await expectWorkspace(studio, "Copy");
  await page.reload();
  await expect(shown(studio)).toHaveText("copied");
  await fromWorkspaceMenu(studio, EXAMPLE);
  await expectWorkspace(studio, EXAMPLE);
  await expect(page.getByText(/saved/i)).toHaveCount(1);
});

test("a second tab is read-only until it takes over, and no edit is lost", async ({ studio, page, context }) => {
  await studio.create("a.txt", "one");
  await studio.saved();
  const second = new Studio(await context.newPage());
  await second.page.goto(page.url());
  await expect(second.page.getByRole("status", { name: "Read-only" })).toBeVisible();
  await second.open("a.txt");
  await second.page.keyboard.type("ignored");
  await studio.setText("one two");
  await second.button("Take over").click();
  await second.saved();
  await expect(page.getByRole("status", { name: "Read-only" })).toBeVisible();
  await second.replace("two", "two three");
  await second.saved();
  for (const each of [second, studio]) {
    await each.page.reload();
    await expect(shown(each)).toHaveText("one two three");
  }
});

test("possible eviction is mentioned once there is work, and afterwards the studio starts cleanly", async ({
  studio,
  page,
}) => {
  await page.evaluate(() => void (navigator.storage.persist = async () => false));
  await expect(page.getByRole("note")).toBeHidden();
  await studio.create("a.txt", "work");
  await expect(page.getByRole("note")).toContainText("may evict");
  expect(textsIn(await downloaded(studio, () => studio.button("Download a zip").click()))["a.txt"]).toBe("work");

  const bookmark = page.url();
  await page.goto(new URL("icon.svg", bookmark).href);
  await expect(() => writePrivateFiles(page, { workspaces: null })).toPass();
  await page.goto(bookmark);
  await expect(page.getByRole("main")).toContainText("This workspace is gone");
  await studio.button("Continue to the studio").click();
  await expectWorkspace(studio, EXAMPLE);
});

test("without OPFS, a link opens in memory, says so, and still exports", async ({ studio, browser }) => {
  const link = await shareLink(studio);
  const other = await elsewhere(browser);
  await other.page.route("**/storage.worker*", async (route) => {
    const refusal = `navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));`;
    await route.fulfill({ contentType: "text/javascript", body: refusal + (await (await route.fetch()).text()) });
  });
  await other.page.goto(link);
  await expect(other.page.getByText("Nothing is being stored")).toBeVisible();
  await other.create("a.txt", "in memory");
  await expect(other.page.getByText(/saved/i)).toBeHidden();
  expect(textsIn(await exported(other))["a.txt"]).toBe("in memory");
  expect(other.page.url()).toBe(link);
});

test("a full quota is said plainly, also after a switch, and the work is stored once there is room", async ({
  studio,
  page,
}) => {
  await fromWorkspaceMenu(studio, "Duplicate workspace");
  await expectWorkspace(studio, `${EXAMPLE} (copy)`);
  await studio.create("a.txt", "before");
  await studio.saved();
  await breakWrites(page, "QuotaExceededError");
  await studio.setText("after");
  await expect(page.getByText("storage is full")).toBeVisible();
  await expect(page.getByRole("status", { name: "Not stored" })).toBeVisible();
  expect(textsIn(await exported(studio))["a.txt"]).toBe("after");
  await fromWorkspaceMenu(studio, EXAMPLE);
  await studio.button("Open it").click();
  await expect(page.getByText("storage is full")).toBeVisible();
  await breakWrites(page, undefined);
  await studio.button("Try again").click();
  await studio.saved();
  await page.reload();
  await expect(shown(studio)).toHaveText("after");
});

for (const [how, crash] of Object.entries({ throws: "reportError(new Error())", "is ended": "close()" })) {
  test(`when the storage worker ${how}, what it had missed is stored by the next`, async ({ studio, page }) => {
    await studio.create("a.txt", "before");
    await studio.saved();
    await breakWrites(page, "UnknownError");
    await studio.setText("missed");
    await expect(page.getByRole("status", { name: "Not stored" })).toBeVisible();
    page.removeAllListeners("pageerror");
    await workerOf(page, "storage").evaluate(`void setTimeout(() => ${crash})`);
    await page.keyboard.type(" and more");
    await studio.saved();
    await page.reload();
    await expect(shown(studio)).toHaveText("missed and more");
  });
}

test("a workspace of format 1 opens, and one of a later format is left untouched", async ({ studio, page }) => {
  const stored = "fixtures/stored/workspace-1";
  const files = readdirSync(stored).map((name) => [`workspaces/old/${name}`, [...readFileSync(`${stored}/${name}`)]]);
  const later = "DRYDOCK\u0002 and what a later version wrote";
  await writePrivateFiles(page, { ...Object.fromEntries(files), "workspaces/later/files.0": later });
  await page.goto(`${process.env.STUDIO_URL}#workspace=old`);
  await expectWorkspace(studio, "Sample 模型");
  await page.goto(`${process.env.STUDIO_URL}#workspace=later`);
  await expect(page.getByRole("main")).toContainText("needs a newer Drydock");
  expect(await readPrivateFile(page, "workspaces/later/files.0")).toBe(later);
});

test("a named checkpoint shows its diff, and restores one file or all", async ({ studio, page }) => {
  await studio.create("a.txt", "first");
  await studio.command("New checkpoint");
  await answer(studio, "Good state");
  await expect(page.getByRole("dialog")).toBeHidden();
  await studio.setText("second");
  await studio.create("b.txt", "added");
  await studio.saved();
  await page.reload();

  const checkpoint = page.getByRole("button", { name: "Good state" });
  const changed = page.getByRole("group", { name: "Changed files" }).getByRole("button");
  await checkpoint.click();
  await expect(changed).toHaveText([/a\.txt/, /b\.txt/]);
  await expect(page.getByRole("dialog")).toContainText("first");
  await studio.button("Restore a.txt").click();
  await expect(page.getByRole("button", { name: "Before restoring a.txt" })).toBeVisible();
  expect(textsIn(await exported(studio))).toMatchObject({ "a.txt": "first", "b.txt": "added" });
  await checkpoint.click();
  await studio.button("Restore all files").click();
  await expect(page.getByRole("button", { name: "Before restoring all files" })).toBeVisible();
  expect(Object.keys(textsIn(await exported(studio)))).not.toContain("b.txt");
  await checkpoint.click();
  await studio.button("Delete checkpoint").click();
  await expect(checkpoint).toBeHidden();
});
