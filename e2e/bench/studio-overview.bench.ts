import { test } from "@playwright/test";
import type { Studio } from "../support/studio.ts";
import { services, stacks } from "./inputs/deployments.ts";
import { many, type Texts, zipOnDisk } from "./inputs/texts.ts";
import { pressTab, region, sample, stopwatch, studioWith, TEXT, untilDownload } from "./probe.ts";

const NEEDS = '[aria-label="Needed values"]';

/** Leaves a drafted release. */
async function gettingReady(studio: Studio, input: string, file: string) {
  const { page } = studio;
  const { inTurn, once } = stopwatch(page, input);
  await inTurn({
    async "open the overview"() {
      await studio.open(file);
      await studio.settled();
      return sample(page, `${region("Overview")} h2`, () => studio.button("Overview").click());
    },
    "list the needs": () => sample(page, `${NEEDS} [role=listitem]`, () => pressTab(page, "Needs")),
    async "save .env.example"() {
      const elapsed = await untilDownload(page, () => studio.button(".env.example").click());
      await studio.showView("Overview");
      return elapsed;
    },
  });
  await studio.showView("Needs");
  await once("draft a release", TEXT, () => studio.button("Draft a release").click());
}

async function reviewing(studio: Studio, input: string, before: Texts) {
  const { page } = studio;
  const { once } = stopwatch(page, input);
  const zip = zipOnDisk("before", before);
  await studio.command("Review changes");
  await studio.button("Compare with").waitFor();
  await once("review by meaning", `${region("Review")} h3`, () =>
    page.getByLabel("Zip to compare with").setInputFiles(zip),
  );
  await once("draw a review on the graph", "[data-node]", () => studio.button("On the graph").first().click());
  await once("copy a review as Markdown", `${region("Review")} .lucide-check`, () =>
    studio.button("Copy as Markdown").click(),
  );
}

/** With one setting in ten as it might have been before. */
function earlier(texts: Texts): Texts {
  let settings = 0;
  const change = (text: string) =>
    text.replace(/(?<=^ {6}(workers|id): )\w+/gm, (value) => (settings++ % 10 ? value : `${value}0`));
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, change(text)]));
}

for (const [noun, make, counts] of [
  ["stacked resources", stacks, [100, 1000, 10_000]],
  ["deployments", services, [50, 500]],
] as const) {
  for (const count of counts) {
    test(`the overview of ${count} ${noun}`, async ({ browser }) => {
      const texts = make(count);
      const [file] = Object.keys(texts);
      const studio = await studioWith(browser, texts, file);
      await gettingReady(studio, many(count, noun), file);
      await reviewing(studio, many(count, noun), earlier(texts));
      await studio.page.close();
    });
  }
}
