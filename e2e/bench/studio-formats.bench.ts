import { test } from "@playwright/test";
import {
  many,
  RECIPE,
  RELEASE,
  SPEC,
  starter,
  withCapabilities,
  withCombinations,
  withRecipes,
  withSecrets,
} from "./inputs.ts";
import { pressTab, region, sample, settle, stopwatch, studioWith, tabMegabytes, untilChanged } from "./probe.ts";
import { record } from "./results.ts";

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

for (const count of [0, 20, 200]) {
  test(`a release and a spec with ${count} more entries`, async ({ browser }) => {
    const texts = { ...withCapabilities(count), [RELEASE]: withSecrets(count)[RELEASE] };
    const studio = await studioWith(browser, texts, RELEASE);
    const { page } = studio;
    const [release, spec] = ["secrets", "chained capabilities"].map((noun) =>
      stopwatch(page, count ? many(count, noun) : "starter"),
    );
    await studio.select("/app/support-agent");
    await page.keyboard.press("ArrowRight");
    await release.repeat("keystroke to identity", region("Release identity"), () => page.keyboard.press("x"));
    await release.repeat(
      "open the view Needs",
      '[aria-label="Needed values"] [role=listitem]',
      () => pressTab(page, "Needs"),
      () => studio.showView("Identity"),
    );
    await studio.open(SPEC);
    await studio.select("gpt-5");
    await spec.repeat("keystroke to resolved spec", "[role=tabpanel] table", () => page.keyboard.press("x"));
    await page.close();
  });
}
