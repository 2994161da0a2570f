import { test } from "@playwright/test";
import { chooseFromMenu } from "../support/files.ts";
import { setFolderPermission, willPickFolder, writePrivateFiles } from "../support/storage.ts";
import { Studio } from "../support/studio.ts";
import { withFiles } from "./inputs/starter.ts";
import { many, onDisk } from "./inputs/texts.ts";
import { browserAtRest, goToLine, IMPORTED, sample, stopwatch, TEXT, untilChanged } from "./probe.ts";

const BANNER = "[class*=banner] > p";

for (const count of [500, 5000]) {
  const input = many(count, "files");

  test(`importing a folder of ${count} files`, async ({ page, browser }) => {
    const folder = onDisk("large", withFiles(count));
    await new Studio(page).visit();
    await browserAtRest(browser);
    await stopwatch(page, input).once("import a folder, until Saved", IMPORTED, () =>
      page.getByLabel("Import folder").setInputFiles(folder),
    );
  });

  test(`a linked folder of ${count} files`, async ({ page, browser }) => {
    const studio = new Studio(page);
    const { inTurn, once } = stopwatch(page, input);
    await studio.visit();
    await browserAtRest(browser);
    const files = Object.entries(withFiles(count)).map(([path, text]) => [`project/${path}`, text]);
    await writePrivateFiles(page, Object.fromEntries(files));
    await willPickFolder(page, "project");
    await once("open a local folder", IMPORTED, () => chooseFromMenu(studio, /^Workspace: /, "Open a local folder"));
    const upToDate = () => page.getByText("Up to date").waitFor();
    await studio.open("prod.yaml");
    await inTurn({
      async "keystroke to the folder"() {
        await goToLine(page, 1, 200);
        await upToDate();
        return untilChanged(page, BANNER, () => page.keyboard.press("x"), { andBack: true });
      },
      async "pick up an outside change"(round) {
        await writePrivateFiles(page, { "project/prod.yaml": `# take ${round}\n` });
        return sample(page, TEXT, () => page.evaluate(() => dispatchEvent(new Event("visibilitychange"))));
      },
    });

    // Nothing is written without permission, which leaves time to change both sides.
    await setFolderPermission(page, "prompt");
    await page.keyboard.press("x");
    await studio.button("Allow access").waitFor();
    await writePrivateFiles(page, { "project/prod.yaml": "# theirs\n" });
    await setFolderPermission(page, "granted");
    await once("compare a conflict", '[role=dialog] [aria-label="Changed files"]', () =>
      studio.button("Compare and choose").click(),
    );
    await once("settle it", TEXT, () => studio.button("Take the folder's").click());
  });
}
