import { once } from "node:events";
import { setTimeout as after } from "node:timers/promises";
import { chromium } from "@playwright/test";
import fc from "fast-check";
import { expect, Studio, test } from "./support/studio.ts";

const KILLS = Number(process.env.KILLS ?? 3);
const LONGEST_LIFE_MS = 1500;

/** Keystrokes, and now and then a paste large enough to bring on a compaction. */
function nextEdit(count: number) {
  return count % 20 === 19 ? `${count}\n`.padStart(64, "0").repeat(300) : String(count % 10);
}

test(`${KILLS} kills of the browser lose nothing that was shown as saved`, async ({
  launchOptions,
  permissions,
}, info) => {
  test.setTimeout((KILLS + 1) * 60_000);
  const seed = Number(process.env.SEED ?? 1);
  const lives = fc.sample(fc.noBias(fc.integer({ min: 50, max: LONGEST_LIFE_MS })), { numRuns: KILLS, seed });
  let [typed, shownAsSaved, edits, confirmations] = ["", "", 0, 0];

  for (const [round, life] of [...lives, undefined].entries()) {
    const options = { ...launchOptions, permissions, serviceWorkers: "block" };
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), options);
    const studio = new Studio(await context.newPage());
    await studio.visit();
    if (round === 0) await studio.create("typed.txt", (typed = shownAsSaved = "start\n"));
    await studio.open("typed.txt");
    await studio.saved();
    const found = await studio.text();
    expect(found.startsWith(shownAsSaved), `what was saved survives kill ${round}`).toBe(true);
    expect(typed.startsWith(found), `kill ${round} leaves only what was typed`).toBe(true);
    typed = shownAsSaved = found;
    if (life === undefined) {
      await context.close();
      break;
    }

    const { processInfo } = await (await context.browser()!.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    await studio.page.keyboard.press("Control+End");
    const saved = studio.page.getByRole("status", { name: "Saved", exact: true });
    const editing = (async () => {
      for (;;) {
        const edit = nextEdit(edits++);
        typed += edit;
        await studio.page.keyboard.insertText(edit);
        if (!(await saved.isVisible())) continue;
        shownAsSaved = typed;
        confirmations++;
      }
    })().catch(() => {});
    await after(life);
    const closed = once(context, "close");
    // The browser leads a process group of its own, which holds all its helpers.
    process.kill(-processInfo.find(({ type }) => type === "browser")!.id, "SIGKILL");
    await Promise.all([editing, closed]);
  }
  expect(confirmations).toBeGreaterThan(0);
  console.log(`${KILLS} kills, ${edits} edits, Saved seen ${confirmations} times, nothing lost.`);
});
