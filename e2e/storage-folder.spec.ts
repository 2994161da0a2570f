import { chooseFromMenu, expectWorkspace, exported, textsIn } from "./support/files.ts";
import {
  readPrivateFile,
  setFolderPermission,
  willPickFolder,
  workerOf,
  writePrivateFiles,
} from "./support/storage.ts";
import { expect, test } from "./support/studio.ts";

const upToDate = (page) => expect(page.getByText("Up to date")).toBeVisible();
const onDisk = (page, path) => expect.poll(() => readPrivateFile(page, `project/${path}`));

test.beforeEach(async ({ studio, page }) => {
  await writePrivateFiles(page, { "project/a.txt": "a", "project/docs/b.txt": "b", "project/.git/HEAD": "main" });
  await willPickFolder(page, "project");
  await chooseFromMenu(studio, /^Workspace: /, "Open a local folder");
  await expectWorkspace(studio, "project");
  await upToDate(page);
  await studio.open("a.txt");
});

test("changes are written back, and outside changes are picked up", async ({ studio, page }) => {
  await studio.setText("edited");
  await onDisk(page, "a.txt").toBe("edited");
  await studio.create("new/c.txt", "c");
  await onDisk(page, "new/c.txt").toBe("c");
  await studio.command("Delete this file");
  await onDisk(page, "new/c.txt").toBeUndefined();

  await studio.open("a.txt");
  await writePrivateFiles(page, { "project/docs": null, "project/d.txt": "d", "project/a.txt": "from outside" });
  await expect(studio.editor).toContainText("from outside");
  await upToDate(page);
  expect(textsIn(await exported(studio))).toEqual({ "a.txt": "from outside", "d.txt": "d" });
  await onDisk(page, ".git/HEAD").toBe("main");

  await studio.button("Disconnect").click();
  await expect(page.getByText("Linked to")).toBeHidden();
});

for (const [choice, kept] of Object.entries({ "Keep mine": "mine", "Take the folder's": "theirs" })) {
  test(`a change on both sides asks: ${choice}`, async ({ studio, page }) => {
    await setFolderPermission(page, "prompt");
    await studio.setText("mine");
    await expect(studio.button("Allow access")).toBeVisible();
    await writePrivateFiles(page, { "project/a.txt": "theirs" });
    await setFolderPermission(page, "granted");
    await studio.button("Compare and choose").click();
    await expect(page.getByRole("dialog")).toContainText("theirs");
    await onDisk(page, "a.txt").toBe("theirs");
    await studio.button(choice).click();
    await upToDate(page);
    await onDisk(page, "a.txt").toBe(kept);
    await expect(studio.editor.locator(".view-lines")).toHaveText(kept);
  });
}

test("a write-back that was cut short is finished from the log", async ({ studio, page }) => {
  await workerOf(page, "engine").evaluate(() => {
    FileSystemFileHandle.prototype.createWritable = () => new Promise(() => {});
  });
  await page.evaluate(() => navigator.clipboard.writeText("never written"));
  await page.getByRole("tree").press("Control+v");
  await page.getByRole("textbox", { name: "Path" }).fill("cut.txt");
  await page.keyboard.press("Enter");
  await onDisk(page, "cut.txt").toBe("");
  await studio.open("a.txt");
  await studio.setText("typed meanwhile");
  await studio.saved();
  await page.reload();
  await upToDate(page);
  await onDisk(page, "cut.txt").toBe("never written");
  await onDisk(page, "a.txt").toBe("typed meanwhile");
});
