import { gzipSync } from "node:zlib";
import { type Page, test } from "@playwright/test";
import { Studio } from "../support/studio.ts";
import { many, starter, withFiles } from "./inputs.ts";
import { peerPage, settle, studioWith } from "./probe.ts";
import { interleaved, record } from "./results.ts";

const MILESTONES = {
  graph: "[data-node]",
  editable: ".monaco-editor .view-line",
  markers: ".squiggly-error, .squiggly-warning",
};

/** Notes when each milestone first appears, counted from the start of the navigation. */
function watchMilestones(page: Page) {
  return page.addInitScript((selectors) => {
    self.reached = {};
    new MutationObserver(() => {
      for (const [name, selector] of Object.entries(selectors))
        if (document.querySelector(selector)) self.reached[name] ??= performance.now();
    }).observe(document, { subtree: true, childList: true });
  }, MILESTONES);
}

async function reached(page: Page, milestone: keyof typeof MILESTONES): Promise<number> {
  await page.locator(MILESTONES[milestone]).first().waitFor({ state: "attached" });
  return page.evaluate((name) => self.reached[name], milestone);
}

test("first visit", async ({ browser }) => {
  const editable = [[], []];
  const visit = async (page: Page, url: string, milestone: keyof typeof MILESTONES, side: number) => {
    await watchMilestones(page);
    await page.goto(url);
    const elapsed = await reached(page, milestone);
    editable[side].push(await reached(page, "editable"));
    await page.close();
    return elapsed;
  };
  const faulty = starter()["deploy.yaml"].replace("version", "verison");
  const [ours, theirs] = await interleaved(
    9,
    async () => visit(await browser.newPage(), process.env.STUDIO_URL!, "graph", 0),
    async () => visit(await peerPage(browser, faulty), process.env.PEER_URL!, "markers", 1),
  );
  record("first visit, until the graph", "starter", ours, { name: "monaco-yaml, until its markers", samples: theirs });
  record("first visit, until editable", "starter", editable[0].slice(1), {
    name: "monaco-yaml",
    samples: editable[1].slice(1),
  });
});

test("script before the graph", async ({ page, context }) => {
  const sizes = { page: 0, workers: 0 };
  // Monaco, the only script over a megabyte, is held back, to show that the graph does not wait for it.
  await context.route(/\.js$/, async (route) => {
    const response = await route.fetch();
    const body = await response.body();
    if (body.length > 1_000_000) return;
    sizes[/worker/.test(route.request().url()) ? "workers" : "page"] += gzipSync(body).length / 1000;
    await route.fulfill({ response });
  });
  await page.goto(process.env.STUDIO_URL!, { waitUntil: "commit" });
  await page.locator(MILESTONES.graph).first().waitFor();
  for (const [where, size] of Object.entries(sizes)) record("gzipped script before the graph, kB", where, [size]);
});

test("reopening", async ({ browser }) => {
  const example = new Studio(await browser.newPage());
  await example.visit();
  const large = await studioWith(browser, withFiles(5000), "deploy.yaml");
  const reopen =
    ({ page }: Studio) =>
    async () => {
      await page.reload();
      const elapsed = await reached(page, "graph");
      await reached(page, "editable");
      await settle(page);
      return elapsed;
    };
  await Promise.all([example, large].map(({ page }) => watchMilestones(page)));
  const [ours, theirs] = await interleaved(9, reopen(large), reopen(example));
  record("reopen, until the graph", many(5000, "files"), ours, { name: "the starter", samples: theirs });
});
