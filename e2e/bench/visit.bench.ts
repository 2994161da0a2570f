import { gzipSync } from "node:zlib";
import { type Page, type Request, test } from "@playwright/test";
import { serveStatically } from "../support/static-host.ts";
import { Studio } from "../support/studio.ts";
import { starter, withFiles } from "./inputs/starter.ts";
import { many } from "./inputs/texts.ts";
import { browserAtRest, peerPage, settle, studioWith, UNDERLINE } from "./probe.ts";
import { interleaved, record } from "./results.ts";

const MILESTONES = {
  graph: "[data-node]",
  editable: ".monaco-editor .view-line",
  markers: UNDERLINE,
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

async function reopen(page: Page) {
  await page.reload();
  const elapsed = await reached(page, "graph");
  await reached(page, "editable");
  await settle(page);
  return elapsed;
}

test("first visit", async ({ browser }) => {
  const editable = [[], []];
  const visit = async (page: Page, url: string, milestone: keyof typeof MILESTONES, side: number) => {
    await watchMilestones(page);
    await browserAtRest(browser);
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
  const requests: Request[] = [];
  context.on("requestfinished", (request) => request.url().endsWith(".js") && requests.push(request));
  await watchMilestones(page);
  await page.goto(process.env.STUDIO_URL!);
  const shownAt = (await reached(page, "graph")) + (await page.evaluate(() => performance.timeOrigin));
  await reached(page, "editable");
  // Whatever the page or a worker had asked for by then counts, whether or not it had arrived.
  let bytes = 0;
  for (const request of requests.filter((each) => each.timing().startTime < shownAt))
    bytes += gzipSync(await (await fetch(request.url())).arrayBuffer()).length;
  record("gzipped script before the graph, kB", "page and workers", [bytes / 1000]);
});

test("starting offline", async ({ browser }) => {
  const page = await browser.newPage({ serviceWorkers: "allow" });
  const host = await serveStatically("/");
  await watchMilestones(page);
  await new Studio(page).visit(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  host.stop();
  const [samples] = await interleaved(5, () => reopen(page));
  record("start offline, until the graph", "starter", samples);
  await page.close();
});

test("reopening", async ({ browser }) => {
  const example = new Studio(await browser.newPage());
  await example.visit();
  const large = await studioWith(browser, withFiles(5000), "deploy.yaml");
  await Promise.all([example, large].map(({ page }) => watchMilestones(page)));
  const [ours, theirs] = await interleaved(
    9,
    () => reopen(large.page),
    () => reopen(example.page),
  );
  record("reopen, until the graph", many(5000, "files"), ours, { name: "the starter", samples: theirs });
});
