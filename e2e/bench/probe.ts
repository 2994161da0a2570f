import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { Studio } from "../support/studio.ts";
import { PEER_SCHEMA, type Texts, zipOf } from "./inputs.ts";
import { interleaved, record } from "./results.ts";

const REST = { windowMs: 100, busyMs: 25 };

export const region = (name: string) => `section[aria-label="${name}"]`;

/**
 * Milliseconds from the last key or click of `act` until what `selector` matches has changed, in its number, its
 * text or, for an underline, its place; with `andBack`, until it is as it was again. Both ends are taken inside the
 * page, in the same way for Drydock and for the peer.
 */
export async function untilChanged(
  page: Page,
  selector: string,
  act: () => Promise<unknown>,
  { andBack = false } = {},
) {
  const watching = await page.evaluateHandle(
    ([watched, mustReturn]) => {
      const state = () =>
        [...document.querySelectorAll(watched)]
          .map((each) => `.${each.textContent || each.getAttribute("style")}`)
          .join("");
      const [before, stop] = [state(), new AbortController()];
      let [start, changed] = [NaN, false];
      for (const type of ["keydown", "mousedown", "click", "change"])
        addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, signal: stop.signal });
      const elapsed = new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`${watched} did not change.`)), 45_000);
        new MutationObserver((_, observer) => {
          if (Number.isNaN(start)) return;
          const differs = state() !== before;
          changed ||= differs;
          if (!changed || (mustReturn && differs)) return;
          resolve(performance.now() - start);
          observer.disconnect();
          stop.abort();
        }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      });
      return { elapsed };
    },
    [selector, andBack] as const,
  );
  await act();
  return watching.evaluate(({ elapsed }) => elapsed);
}

/** Waits until the page and its workers have nothing left to do, so that one sample does not pay for the last. */
export async function settle(page: Page) {
  for (let pass = 0; pass < 2; pass++) {
    await page.waitForTimeout(40);
    await Promise.all(page.workers().map((worker) => worker.evaluate(() => 0)));
    await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 200 })));
  }
}

/** Waits until all of the browser is idle: another page, or a window that has just opened, may hold a core for long. */
export async function browserAtRest(browser: Browser) {
  const session = await browser.newBrowserCDPSession();
  const busyMs = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  for (let before = -Infinity, now = await busyMs(); now - before > REST.busyMs; now = await busyMs()) {
    before = now;
    await sleep(REST.windowMs);
  }
  await session.detach();
}

/** Times `act` until `selector` changes, and waits for whatever follows from it. */
export async function sample(page: Page, selector: string, act: () => Promise<unknown>) {
  const elapsed = await untilChanged(page, selector, act);
  await settle(page);
  return elapsed;
}

/** Records how long works take on one input. A round of several works must leave the page ready for the next. */
export function stopwatch(page: Page, input: string) {
  const inTurn = async (works: Record<string, (round: number) => Promise<number>>, rounds = 3) => {
    const samples = await interleaved(rounds, ...Object.values(works));
    Object.keys(works).forEach((work, index) => record(work, input, samples[index]));
  };
  const repeat = (work: string, selector: string, act: () => Promise<unknown>, reset?: () => Promise<unknown>) => {
    const once = async () => {
      const elapsed = await untilChanged(page, selector, act);
      await reset?.();
      await settle(page);
      return elapsed;
    };
    return inTurn({ [work]: once }, 5);
  };
  const longestTaskWhile = async (during: string, act: () => Promise<unknown>) =>
    record(`longest task while ${during} (0 is under 50)`, input, [await longestTask(page, act)]);
  return { inTurn, repeat, longestTaskWhile };
}

/** The longest main-thread task during `act`. Browsers report none shorter than 50 ms, which reads as 0. */
async function longestTask(page: Page, act: () => Promise<unknown>) {
  const durations = await page.evaluateHandle(() => {
    const found = [0];
    new PerformanceObserver((list) => found.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return found;
  });
  await act();
  await settle(page);
  return durations.evaluate((found) => Math.max(...found));
}

/** The private memory of the largest renderer, which holds the page and its workers. Linux only. */
export async function tabMegabytes(browser: Browser, page: Page) {
  await page.requestGC();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return Math.max(
    ...processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024),
  );
}

/** A tab answers as the button goes down, so that is the last event before the clock stops. */
export function pressTab(page: Page, name: string) {
  return page.getByRole("tab", { name, exact: true }).dispatchEvent("mousedown", { button: 0 });
}

export const typeSentence = (page: Page) => page.keyboard.type(" # the quick brown fox jumps over", { delay: 70 });

export async function goToLine(page: Page, line: number, column: number) {
  await page.locator('.monaco-editor[data-uri^="workspace:"]').getByRole("textbox").first().focus();
  await page.keyboard.press("Control+g");
  await page.locator(".quick-input-box input").fill(`:${line}:${column}`);
  await page.keyboard.press("Enter");
  await settle(page);
}

async function importZip(page: Page, texts: Texts, name = "input") {
  await page
    .getByLabel("Import files or zip")
    .setInputFiles({ name: `${name}.zip`, mimeType: "application/zip", buffer: zipOf(texts) });
  await page.getByRole("button", { name: `Workspace: ${name}` }).waitFor();
}

/** The studio in a profile of its own, with these files open at `path`. */
export async function studioWith(browser: Browser, texts: Texts, path: string) {
  const studio = new Studio(await browser.newPage());
  await studio.visit();
  await importZip(studio.page, texts);
  await studio.saved();
  await studio.open(path);
  await settle(studio.page);
  return studio;
}

export async function peerPage(browser: Browser, text: string) {
  const page = await browser.newPage();
  await page.addInitScript((input) => (self.peerInput = input), { text, schema: PEER_SCHEMA });
  return page;
}
