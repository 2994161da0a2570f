import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { filesIn } from "../src/engine/testing/disk.ts";
import { readDirectory } from "../src/exchange/zip/directory.ts";
import {
  chooseFromMenu,
  expectWorkspace,
  exported,
  importZip,
  install,
  pickFile,
  STARTER,
  textsIn,
  zipOf,
} from "./support/files.ts";
import { expect, test } from "./support/studio.ts";

const modesIn = (zip) => Object.fromEntries(readDirectory(zip).map(({ path, mode }) => [path, mode]));

test("a folder opens as a new workspace, and its documents are found", async ({ studio, page }) => {
  await page.getByLabel("Import folder").setInputFiles(STARTER);
  await expectWorkspace(studio, "starter");
  expect(textsIn(await exported(studio))).toEqual(filesIn(STARTER));
  await studio.open("deploy.yaml");
  await studio.replace("provider: openai", "provider: opnai");
  await expect(studio.region("Problems")).toContainText("opnai");
});

test("a zip made by Finder loses its wrapper and its litter, and keeps its dot-folders", async ({ studio }) => {
  const litter = {
    "__MACOSX/mine/._deploy.yaml": "\0",
    "mine/.DS_Store": "\0",
    "mine/repository/packages/._a.yaml": "\0",
  };
  await pickFile(studio, "Archive.zip", zipOf({ ...filesIn(STARTER, "mine/"), ...litter }));
  await expectWorkspace(studio, "mine");
  await expect(studio.region("Problems")).toContainText("passes its checks");
  expect(textsIn(await exported(studio))).toEqual(filesIn(STARTER));
});

test("names, bytes, modes, links and empty folders survive import, reload and export", async ({ studio, page }) => {
  const picture = Uint8Array.of(137, 80, 0, 255, 254);
  await importZip(
    studio,
    "odd",
    zipOf({
      "packages\\reply_style.yaml": "id: reply_style\n",
      "模型/说明.txt": "\uFEFF你好\r\n",
      "__proto__/constructor": "ordinary",
      "picture.png": picture,
      "run.sh": ["#!/bin/sh\n", 0o100755],
      latest: ["run.sh", 0o120777],
      "tools/": "",
    }),
  );
  await page.reload();
  await expect(page.getByRole("treeitem", { name: "tools", exact: true })).toBeVisible();
  const zip = await exported(studio);
  expect(modesIn(zip)).toMatchObject({
    "packages/reply_style.yaml": 0o100644,
    "__proto__/constructor": 0o100644,
    "run.sh": 0o100755,
    latest: 0o120777,
    "tools/": 0o40755,
  });
  // fflate reads a name as UTF-8 only if the zip's flag says so.
  const files = unzipSync(zip);
  expect(Buffer.from(files["模型/说明.txt"]).toString()).toBe("\uFEFF你好\r\n");
  expect(files["picture.png"]).toEqual(picture);
  expect(await exported(studio)).toEqual(zip);
});

test("an unsafe, damaged or oversized zip is refused, and nothing changes", async ({ studio, page }) => {
  const bomb = zipOf({ big: "0" });
  bomb.writeUInt32LE(2 ** 30, bomb.indexOf("PK\u0001\u0002") + 24);
  const refused = {
    "is not a path inside the workspace": zipOf({ "../outside.txt": "x" }),
    "limit of 512 MiB": bomb,
    "not a zip, or it is incomplete": zipOf({ a: "x" }).subarray(0, 40),
  };
  for (const [message, zip] of Object.entries(refused)) {
    await pickFile(studio, "bad.zip", zip);
    await expect(page.getByRole("log", { name: "Notices" })).toContainText(message);
  }
  await expectWorkspace(studio, "Support agent (example)");
});

test("loose files join the workspace, and a taken name asks first", async ({ studio, page }) => {
  await pickFile(studio, "notes.txt", "first");
  await expect(page.getByRole("treeitem", { name: "notes.txt" })).toBeVisible();
  await pickFile(studio, "notes.txt", "second");
  await studio.button("Keep both").click();
  await expect(page.getByRole("treeitem", { name: "notes (2).txt" })).toBeVisible();
  await pickFile(studio, "notes.txt", "third");
  await studio.button("Replace").click();
  await expect(studio.editor).toContainText("third");
  expect(textsIn(await exported(studio))).toMatchObject({ "notes.txt": "third", "notes (2).txt": "second" });
  await studio.button("History").click();
  await expect(page.getByRole("button", { name: "Before importing 1 file" })).toHaveCount(3);
});

test("a dropped folder keeps its empty folders", async ({ studio, page }, { outputDir }) => {
  const folder = join(outputDir, "dropped");
  mkdirSync(join(folder, "empty"), { recursive: true });
  for (let number = 0; number < 120; number++) writeFileSync(join(folder, `${number}.txt`), "x");
  const browser = await page.context().newCDPSession(page);
  const drag = { x: 700, y: 400, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver"]) await browser.send("Input.dispatchDragEvent", { type, ...drag });
  await expect(page.getByText("Drop to import")).toBeVisible();
  await browser.send("Input.dispatchDragEvent", { type: "drop", ...drag });
  await expectWorkspace(studio, "dropped");
  const paths = Object.keys(unzipSync(await exported(studio)));
  expect(paths).toHaveLength(121);
  expect(paths).toContain("empty/");
});

test("pasted files are imported, and pasted text becomes a file", async ({ studio, page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["from a file"], "pasted.txt"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(studio.editor).toContainText("from a file");
  await page.evaluate(() => navigator.clipboard.writeText("from text"));
  await page.getByRole("tree").press("Control+v");
  await page.getByRole("textbox", { name: "Path" }).fill("text.txt");
  await page.keyboard.press("Enter");
  await expect(studio.editor).toContainText("from text");
});

test("a long import shows its progress and can be cancelled", async ({ studio, page }) => {
  await page.route("**/import.worker*", () => {});
  await pickFile(studio, "slow.zip", zipOf({ a: "x" }));
  await expect(page.getByRole("progressbar", { name: "Importing" })).toBeVisible();
  await studio.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expectWorkspace(studio, "Support agent (example)");
});

test("a core's zip unpacks into agents/, with its child core, its modes and true hashes", async ({ studio }) => {
  const script = "repository/lib/speech/warm_up.sh";
  await importZip(studio, "cores", zipOf({ ...filesIn(STARTER), [script]: ["#!/bin/sh\n", 0o100755] }));
  await install(studio, "repository/packages/voice_reply.yaml", {}, "summary");
  await studio.page.reload();
  const zip = await exported(studio, "Core as zip");
  const modes = modesIn(zip);
  expect(new Set(Object.keys(modes).map((path) => path.split("/")[0]))).toEqual(
    new Set(["assistant", "voice_summarizer"]),
  );
  expect(Object.keys(modes).filter((path) => modes[path] === 0o100755)).toEqual([
    "assistant/agent/lib/speech/warm_up.sh",
  ]);
  expect(textsIn(zip)["assistant/packages.yaml"]).toContain("installed_hash");

  await importZip(studio, "agents", zip);
  await expect(studio.region("Problems")).toContainText("passes its checks");
  await studio.open("voice_summarizer/agent/SOUL.md");
  await studio.page.keyboard.type("drift");
  await expect(studio.region("Problems")).toContainText("package.drift");
});

test("export asks which core only when none is obvious", async ({ studio, page }) => {
  const core = (id) => filesIn(`${STARTER}/agents/assistant`, `${id}/`);
  await importZip(studio, "two", zipOf({ ...core("first"), ...core("second") }));
  await chooseFromMenu(studio, "Export", "Core as zip");
  await expect(page.getByRole("option")).toHaveText(["first", "second"]);
  await page.keyboard.press("Escape");
  await studio.open("second/agent.yaml");
  expect(textsIn(await exported(studio, "Core as zip"))).toEqual(core("second"));
  await chooseFromMenu(studio, "Export", "Repository as zip");
  await expect(page.getByRole("alert").filter({ hasText: "has no repository" })).toBeVisible();
});
