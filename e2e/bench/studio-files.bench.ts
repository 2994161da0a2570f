import { test } from "@playwright/test";
import { chooseFromMenu, pickFile } from "../support/files.ts";
import type { Studio } from "../support/studio.ts";
import { starter, withFiles } from "./inputs/starter.ts";
import { many, zipOnDisk } from "./inputs/texts.ts";
import {
  answered,
  goToLine,
  IMPORTED,
  region,
  sample,
  SAVED,
  settle,
  stopwatch,
  studioWith,
  tabMegabytes,
  TEXT,
  typeSentence,
  untilChanged,
  untilDownload,
} from "./probe.ts";
import { record } from "./results.ts";

const TREE = "[role=treeitem]";
const CHECKPOINTS = '[aria-label="Checkpoints"] button';

async function usingHistory(studio: Studio, input: string) {
  const { page } = studio;
  await stopwatch(page, input).inTurn({
    "list the history": () => sample(page, CHECKPOINTS, () => studio.button("History").click()),
    // The oldest is from before the typing, and after a restore the newest is from before that.
    "compare with a checkpoint": (round) =>
      sample(page, '[role=dialog] [aria-label="Changed files"]', () =>
        page
          .locator(CHECKPOINTS)
          .nth(round === 0 ? -1 : 0)
          .click(),
      ),
    async "restore a checkpoint"() {
      const elapsed = await sample(page, TEXT, () => studio.button("Restore all files").click());
      await studio.button("Files").click();
      return elapsed;
    },
  });
}

async function arrangingFiles(studio: Studio, input: string) {
  const { page } = studio;
  const tree = page.getByRole("tree");
  const numbered = (name: string, round: number) => (round < 0 ? name : name + round);
  await stopwatch(page, input).inTurn({
    async "move a file, and what names it"(round) {
      await studio.open(`graphs/${numbered("support", round - 1)}.yaml`);
      await studio.command("Rename or move this file");
      return answered(page, "Path", `graphs/support${round}.yaml`, TREE);
    },
    async "move the folder of all files"(round) {
      await page.getByRole("treeitem", { name: numbered("src", round - 1) }).click({ button: "right" });
      await page.getByRole("menuitem", { name: "Rename" }).click();
      return answered(page, "Path", `src${round}`, TREE);
    },
    async "delete that folder"(round) {
      await page.getByRole("treeitem", { name: `src${round}` }).click({ button: "right" });
      return sample(page, TREE, () => page.getByRole("menuitem", { name: "Delete" }).click());
    },
    "undo the delete": () => sample(page, TREE, () => tree.press("Control+z")),
    async "create a file"(round) {
      await studio.command("New file");
      return answered(page, "Path", `notes${round}.md`, TREE);
    },
    "import a loose file": (round) => sample(page, TREE, () => pickFile(studio, `loose${round}.txt`, "A note.")),
    "open a file": () => sample(page, TEXT, () => tree.getByRole("treeitem", { name: "prod.yaml" }).click()),
  });
  await studio.command("New checkpoint");
  record("make a checkpoint", input, [await answered(page, "Name", "Arranged", CHECKPOINTS)]);
}

async function managingWorkspaces(studio: Studio, input: string) {
  const { page } = studio;
  const opened = (header: string) => `body:has(${header}):has([data-node]) ${SAVED}`;
  const [original, copy] = ['[aria-label="Workspace: input"]', '[aria-label^="Workspace: input (copy)"]'];
  const { inTurn, once } = stopwatch(page, input);
  await inTurn({
    "duplicate the workspace": () => sample(page, opened(copy), () => studio.command("Duplicate workspace")),
    async "switch workspaces"() {
      await page.locator(copy).click();
      const item = page.getByRole("menuitem").filter({ has: page.getByText("input", { exact: true }) });
      return sample(page, opened(original), () => item.click());
    },
  });
  await inTurn({
    "delete a workspace": () => sample(page, opened(copy), () => studio.command("Delete workspace")),
    async "bring it back"() {
      await page.locator(copy).click();
      return sample(page, opened(original), () => page.getByRole("menuitem", { name: "Bring back" }).click());
    },
  });
  await studio.command("Open an example");
  await once("open an example", opened('[aria-label^="Workspace: A first"]'), () =>
    page.getByRole("button", { name: "A first deployment" }).click(),
  );
}

for (const count of [500, 5000, 20_000]) {
  test(`a workspace of ${count} files`, async ({ browser }) => {
    const input = many(count, "files");
    const zip = zipOnDisk("large", withFiles(count));
    const studio = await studioWith(browser, starter(), "deploy.yaml");
    const { page } = studio;
    const { keyboard } = page;
    const { inTurn, repeat, once, longestTaskWhile } = stopwatch(page, input);

    await once("import a zip, until Saved", IMPORTED, () => page.getByLabel("Import files or zip").setInputFiles(zip));
    await studio.open("deploy.yaml");
    await goToLine(page, 2, 200);
    const untilSaved = () => untilChanged(page, SAVED, () => keyboard.press("x"), { andBack: true });
    record("first keystroke to Saved", input, [await untilSaved()]);
    await longestTaskWhile("typing", () => typeSentence(page));
    await inTurn({ "keystroke to Saved": untilSaved }, 5);
    await usingHistory(studio, input);

    await repeat(
      "list the commands",
      "[cmdk-item]",
      () => keyboard.press("Control+k"),
      () => keyboard.press("Escape"),
    );
    for (const [work, shortcut, results] of [
      ["quick open", "Control+p", "[cmdk-item]"],
      ["search in all files", "Control+Shift+f", "aside [role=option]"],
    ]) {
      await keyboard.press(shortcut);
      await settle(page);
      await keyboard.type("w");
      await settle(page);
      await repeat(
        work,
        results,
        () => keyboard.press("a"),
        () => keyboard.press("Backspace"),
      );
      await keyboard.press("Escape");
    }

    const exporting = () => chooseFromMenu(studio, "Export", "Workspace as zip");
    record("export, with the search for secrets", input, [await untilDownload(page, exporting)]);

    await studio.command("Review changes");
    await studio.button("Compare with").waitFor();
    await once("review against a zip", `${region("Review")} h3 + span`, () =>
      page.getByLabel("Zip to compare with").setInputFiles(zip),
    );
    record("memory of the tab, MB", input, [await tabMegabytes(browser, page)]);
    await page.close();
  });

  test(`arranging ${count} files`, async ({ browser }) => {
    const studio = await studioWith(browser, withFiles(count), "deploy.yaml");
    await arrangingFiles(studio, many(count, "files"));
    await managingWorkspaces(studio, many(count, "files"));
    await studio.page.close();
  });
}

// Browsers open no address long enough for 5,000 files.
for (const count of [100, 1000]) {
  test(`a link to ${count} files`, async ({ browser }) => {
    const input = many(count, "files");
    const studio = await studioWith(browser, withFiles(count), "deploy.yaml");
    const { page } = studio;
    const field = "[role=dialog] input[readonly][value^=http]";
    record("share link", input, [await untilChanged(page, field, () => studio.button("Share").click())]);
    const link = await page.locator(field).inputValue();
    const onlyOne = () => page.getByRole("radio", { name: "Only deploy.yaml" }).click();
    record("share one file, with what it needs", input, [await untilChanged(page, field, onlyOne, { andBack: true })]);
    await page.close();

    const visitor = await browser.newPage();
    await visitor.goto(link, { waitUntil: "commit" });
    const shown = await visitor.waitForFunction(() => document.querySelector("[data-node]") && performance.now());
    record("open a link on a first visit, until the graph", input, [await shown.jsonValue()]);
    await visitor.close();
  });
}
