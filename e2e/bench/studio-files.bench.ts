import { writeFileSync } from "node:fs";
import { test } from "@playwright/test";
import type { Studio } from "../support/studio.ts";
import { many, starter, withFiles, zipOf } from "./inputs.ts";
import {
  goToLine,
  region,
  sample,
  settle,
  stopwatch,
  studioWith,
  tabMegabytes,
  typeSentence,
  untilChanged,
} from "./probe.ts";
import { record, timed } from "./results.ts";

const SAVED = '[role=status][aria-label="Saved"]';

async function usingHistory(studio: Studio, input: string) {
  const { page } = studio;
  const checkpoints = '[aria-label="Checkpoints"] button';
  await stopwatch(page, input).inTurn({
    "list the history": () => sample(page, checkpoints, () => studio.button("History").click()),
    // The oldest is from before the typing, and after a restore the newest is from before that.
    "compare with a checkpoint": (round) =>
      sample(page, '[role=dialog] [aria-label="Changed files"]', () =>
        page
          .locator(checkpoints)
          .nth(round === 0 ? -1 : 0)
          .click(),
      ),
    async "restore a checkpoint"() {
      const elapsed = await sample(page, '[data-uri^="workspace:"] .view-lines', () =>
        studio.button("Restore all files").click(),
      );
      await studio.button("Files").click();
      return elapsed;
    },
  });
}

for (const count of [500, 5000, 20_000]) {
  test(`a workspace of ${count} files`, async ({ browser }) => {
    const input = many(count, "files");
    // From the disk, since a buffer would reach the page as megabytes of base64 for it to decode and collect.
    const zip = test.info().outputPath("large.zip");
    writeFileSync(zip, zipOf(withFiles(count)));
    const studio = await studioWith(browser, starter(), "deploy.yaml");
    const { page } = studio;
    const { keyboard } = page;
    const { inTurn, repeat, longestTaskWhile } = stopwatch(page, input);
    const once = async (work: string, selector: string, act: () => Promise<unknown>) =>
      record(work, input, [await sample(page, selector, act)]);

    await once("import a zip, until Saved", `body:has(${region("Overview")}) ${SAVED}`, () =>
      page.getByLabel("Import files or zip").setInputFiles(zip),
    );
    await studio.open("deploy.yaml");
    await goToLine(page, 2, 200);
    const untilSaved = () => untilChanged(page, SAVED, () => keyboard.press("x"), { andBack: true });
    record("first keystroke to Saved", input, [await untilSaved()]);
    await longestTaskWhile("typing", () => typeSentence(page));
    await inTurn({ "keystroke to Saved": untilSaved }, 5);
    await usingHistory(studio, input);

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

    await studio.button("Export").click();
    const downloading = () =>
      Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name: "Workspace as zip" }).click()]);
    record("export, with the search for secrets", input, [await timed(downloading)]);

    await studio.command("Review changes");
    await studio.button("Compare with").waitFor();
    await once("review against a zip", `${region("Review")} h3 + span`, () =>
      page.getByLabel("Zip to compare with").setInputFiles(zip),
    );
    record("memory of the tab, MB", input, [await tabMegabytes(browser, page)]);
    await page.close();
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
    await page.close();

    const visitor = await browser.newPage();
    await visitor.goto(link, { waitUntil: "commit" });
    const shown = await visitor.waitForFunction(() => document.querySelector("[data-node]") && performance.now());
    record("open a link on a first visit, until the graph", input, [await shown.jsonValue()]);
    await visitor.close();
  });
}
