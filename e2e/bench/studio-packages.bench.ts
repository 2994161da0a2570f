import { test } from "@playwright/test";
import { chooseFromMenu } from "../support/files.ts";
import type { Studio } from "../support/studio.ts";
import { RECIPE, starter, withCombinations, withRecipes } from "./inputs/starter.ts";
import { many } from "./inputs/texts.ts";
import {
  answered,
  pressTab,
  region,
  sample,
  settle,
  stopwatch,
  studioWith,
  tabMegabytes,
  TEXT,
  untilChanged,
  untilDownload,
} from "./probe.ts";
import { record } from "./results.ts";

/** From the recipe's form, with nothing installed. */
async function keepingUpToDate(studio: Studio, input: string) {
  const { page } = studio;
  await studio.button("Install").click();
  await stopwatch(page, input).inTurn({
    "export the core": () => untilDownload(page, () => chooseFromMenu(studio, "Export", "Core as zip")),
    "export the repository": () => untilDownload(page, () => chooseFromMenu(studio, "Export", "Repository as zip")),
    async "preview an update"(round) {
      await studio.open("repository/input/spoken_style/module.py");
      await page.keyboard.insertText(`# take ${round}\n`);
      await studio.open("agents/assistant/agent.yaml");
      await settle(page);
      return sample(page, '[role=dialog] [aria-label="Changed files"]', () => studio.button("Update").click());
    },
    update: () =>
      sample(page, region("Installed packages"), () =>
        page.getByRole("dialog").getByRole("button", { name: "Update" }).click(),
      ),
  });
}

async function writingPackages(studio: Studio, input: string) {
  const { page } = studio;
  const { inTurn } = stopwatch(page, input);
  const create = async (template: string, name: string, shown: string) => {
    await studio.command(`New ${template}`);
    return answered(page, "Name", name, shown);
  };
  const lanes = 'ol[aria-label$="after"]';
  await inTurn({
    "create a recipe": (round) => create("recipe", `mine${round}`, TEXT),
    "create a component": (round) => create("component", `part${round}`, lanes),
    "move a slot": (round) =>
      sample(page, lanes, () => chooseFromMenu(studio, `Move part${round}`, "At the end of parallel")),
    // Each new recipe has outdated the last list.
    async "list the conflicts"() {
      await page.keyboard.press("Control+p");
      await page.getByPlaceholder("Type part of a path").fill("repository/repository.yaml");
      await settle(page);
      return sample(page, `${region("Package conflicts")} > *`, () => page.keyboard.press("Enter"));
    },
    "search the catalog": () =>
      sample(page, '[aria-label="Packages found"]', () => studio.region("Catalog").getByRole("searchbox").press("v")),
  });
}

for (const count of [undefined, 100, 1000]) {
  const input = count ? many(count, "recipes") : "starter";
  test(`packages: ${input}`, async ({ browser }) => {
    const studio = await studioWith(browser, count ? withRecipes(count) : starter(), RECIPE);
    const { page } = studio;
    const { repeat, inTurn, longestTaskWhile } = stopwatch(page, input);
    const form = studio.region("Package options");
    const tool = form.getByLabel("Add a speak tool");
    await repeat("answer to diff", `${region("Changes")} [aria-label="Changed files"]`, () => tool.click());
    await longestTaskWhile("answering", async () => {
      await form.getByLabel("Voice", { exact: true }).pressSequentially("a longer name", { delay: 70 });
      for (let turn = 0; turn < 4; turn++) await tool.click();
    });
    const commands = studio.button("Copy as command");
    await repeat(
      "copy as command",
      "[role=dialog] pre",
      () => commands.click(),
      () => page.keyboard.press("Escape"),
    );
    await repeat(
      "option matrix",
      `${region("Option matrix")} [role=row]`,
      () => pressTab(page, "Matrix"),
      () => studio.showView("Changes"),
    );
    const [installed, settled] = ['[aria-label="Uninstall"]', `${region("Package options")} [aria-disabled=true]`];
    await inTurn({
      install: () => sample(page, installed, () => studio.button("Install").click()),
      async reconfigure() {
        await sample(page, settled, () => tool.click());
        return sample(page, settled, () => studio.button("Reconfigure").click());
      },
      async uninstall() {
        await studio.button("Uninstall").click();
        await settle(page);
        return sample(page, installed, () =>
          page.getByRole("dialog").getByRole("button", { name: "Uninstall" }).click(),
        );
      },
    });
    await keepingUpToDate(studio, input);
    await writingPackages(studio, input);
    record("memory of the tab, MB", input, [await tabMegabytes(browser, page)]);
    await page.close();
  });
}

for (const count of [400, 4000]) {
  test(`a matrix of ${count} combinations`, async ({ browser }) => {
    const input = many(count, "combinations");
    const studio = await studioWith(browser, withCombinations(count), RECIPE);
    const { page } = studio;
    const tryAll = () => studio.button("Try the combinations").click();
    await studio.showView("Matrix");
    record("option matrix", input, [await sample(page, `${region("Option matrix")} [role=row]`, tryAll)]);
    await tryAll();
    const listing = await untilChanged(page, "[cmdk-item]", () => page.keyboard.press("Control+p"));
    record("list files while a matrix is tried", input, [listing]);
    await page.close();
  });
}
