import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { oncePer } from "../../src/engine/collections/memo.ts";
import { zipOf } from "../support/files.ts";
import { Studio } from "../support/studio.ts";
import { PEER_SCHEMA } from "./inputs/deployments.ts";
import { type Texts } from "./inputs/texts.ts";
import { interleaved, record } from "./results.ts";

const LONGEST_PAUSE_MS = 300;
const REST = { windowMs: 100, busyMs: 25 };

export const region = (name: string) => `section[aria-label="${name}"]`;
export const TEXT = '[data-uri^="workspace:"] .view-lines';
export const SAVED = '[role=status][aria-label="Saved"]';
export const IMPORTED = `body:has(${region("Overview")}) ${SAVED}`;
export const UNDERLINE = ".squiggly-error, .squiggly-warning";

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
      for (const type of ["keydown", "mousedown", "click", "change", "visibilitychange"])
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

/** Milliseconds from the last click of `act` until the page has a file for the browser to save. */
export async function untilDownload(page: Page, act: () => Promise<unknown>) {
  const watching = await page.evaluateHandle(() => {
    const [times, create] = [{ start: NaN, end: NaN }, URL.createObjectURL.bind(URL)];
    addEventListener("click", ({ timeStamp }) => (times.start = timeStamp), { capture: true });
    URL.createObjectURL = (blob) => {
      times.end = performance.now();
      URL.createObjectURL = create;
      return create(blob);
    };
    return times;
  });
  await Promise.all([page.waitForEvent("download"), act()]);
  await settle(page);
  return watching.evaluate(({ start, end }) => end - start);
}

/** Waits until the page and its workers have nothing left to do, so that one sample does not pay for the last. */
export async function settle(page: Page) {
  for (let pass = 0; pass < 2; pass++) {
    await page.waitForTimeout(40);
    await Promise.all(page.workers().map((worker) => worker.evaluate(() => 0)));
    await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 200 })));
  }
}

/** One session for good, since the end of one makes Chromium repaint every page, just before the next sample. */
const sessionOf = oncePer((browser: Browser) => browser.newBrowserCDPSession());

async function processesOf(browser: Browser) {
  return (await (await sessionOf(browser)).send("SystemInfo.getProcessInfo")).processInfo;
}

/** Waits until all of the browser is idle: another page, or a window that has just opened, may hold a core for long. */
export async function browserAtRest(browser: Browser) {
  const busyMs = async () => (await processesOf(browser)).reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  for (let before = -Infinity, now = await busyMs(); now - before > REST.busyMs; now = await busyMs()) {
    before = now;
    await sleep(REST.windowMs);
  }
}

/** Times `act` until `selector` changes, and waits for whatever follows from it. */
export async function sample(page: Page, selector: string, act: () => Promise<unknown>) {
  const elapsed = await untilChanged(page, selector, act);
  await settle(page);
  return elapsed;
}

/** Fills in the open dialog's field, and times the Enter that follows. */
export async function answered(page: Page, field: string, text: string, selector: string) {
  await page.getByRole("dialog").getByRole("textbox", { name: field }).fill(text);
  await settle(page);
  return sample(page, selector, () => page.keyboard.press("Enter"));
}

/** Records how long works take on one input. A round of several works must leave the page ready for the next. */
export function stopwatch(page: Page, input: string) {
  const inTurn = async (works: Record<string, (round: number) => Promise<number>>, rounds = 3) => {
    const samples = await interleaved(rounds, ...Object.values(works));
    Object.keys(works).forEach((work, index) => record(work, input, samples[index]));
  };
  const repeat = (work: string, selector: string, act: () => Promise<unknown>, reset?: () => Promise<unknown>) => {
    const round = async () => {
      const elapsed = await untilChanged(page, selector, act);
      await reset?.();
      await settle(page);
      return elapsed;
    };
    return inTurn({ [work]: round }, 5);
  };
  const longestTaskWhile = async (during: string, act: () => Promise<unknown>) =>
    record(`longest task while ${during} (0 is under 50)`, input, [await longestTask(page, act)]);
  const once = async (work: string, selector: string, act: () => Promise<unknown>) =>
    record(work, input, [await sample(page, selector, act)]);
  return { inTurn, repeat, once, longestTaskWhile };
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
  return Math.max(
    ...(await processesOf(browser))
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024),
  );
}

/** A tab answers as the button goes down, so that is the last event before the clock stops. */
export function pressTab(page: Page, name: string) {
  return page.getByRole("tab", { name, exact: true }).dispatchEvent("mousedown", { button: 0 });
}

export const typeSentence = (page: Page) => page.keyboard.type(" # the quick brown fox jumps over", { delay: 70 });

/** The longest that the views wait for another key, and then their work. */
export async function afterPauseInTyping(page: Page) {
  await sleep(LONGEST_PAUSE_MS);
  await settle(page);
}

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
