import { test } from "@playwright/test";
import type { Studio } from "../support/studio.ts";
import { stacks } from "./inputs/deployments.ts";
import { many } from "./inputs/texts.ts";
import { pressTab, sample, stopwatch, studioWith } from "./probe.ts";

const DIFFERENCE = '[aria-label="Difference between the stacks"]';
const [MERGED, EXPANDED] = ['[aria-label="Merged document"]', '[aria-label="Expanded settings"]'];

async function usingLayers(studio: Studio, input: string) {
  const { page } = studio;
  const { repeat, inTurn } = stopwatch(page, input);
  const layers = studio.region("Layers");
  await repeat(
    "compare two stacks",
    DIFFERENCE,
    () => pressTab(page, "Layers"),
    () => studio.showView("Graph"),
  );
  await studio.showView("Layers");
  const value = layers.getByRole("button", { name: "workers: 7. Why?" }).first();
  await repeat(
    "ask why a value is what it is",
    "[role=note]",
    () => value.click(),
    () => value.click(),
  );
  const filter = layers.getByRole("searchbox");
  await repeat(
    "filter the merged document",
    MERGED,
    () => filter.press("9"),
    () => filter.clear(),
  );
  await inTurn({
    "reorder layers": (round) =>
      sample(page, MERGED, () => studio.button(`Move site.yaml ${round % 2 ? "later" : "earlier"}`).click()),
  });
}

async function usingEnvironment(studio: Studio, input: string) {
  const { page } = studio;
  const { repeat, once } = stopwatch(page, input);
  const view = studio.region("Environment");
  await studio.showView("Environment");
  await view.getByRole("switch", { name: "Reveal values" }).check();
  await repeat("keystroke in a variable to the settings", EXPANDED, () =>
    view.getByLabel("SITE", { exact: true }).press("x"),
  );
  await once("try the secrets", 'table[aria-label="Secrets"]', () => studio.button("Try the secrets").click());
}

async function switchingStacks(studio: Studio, input: string) {
  await studio.open("deploy.yaml");
  await studio.showView("Graph");
  const stack = studio.page.getByLabel("Stack", { exact: true });
  const other = async () => stack.selectOption((await stack.inputValue()) === "dev" ? "prod" : "dev");
  await stopwatch(studio.page, input).repeat("switch stacks", "[data-node]", other);
}

for (const size of [100, 1000, 10_000]) {
  test(`stacks of ${size} resources`, async ({ browser }) => {
    const studio = await studioWith(browser, stacks(size), "prod.yaml");
    await usingLayers(studio, many(size, "stacked resources"));
    await usingEnvironment(studio, many(size, "stacked resources"));
    await switchingStacks(studio, many(size, "stacked resources"));
    await studio.page.close();
  });
}
