import { type Page, test } from "@playwright/test";
import { deployment, many, random, shapesFor } from "./inputs.ts";
import { goToLine, peerPage, settle, studioWith, untilChanged } from "./probe.ts";
import { interleaved, record } from "./results.ts";

const UNDERLINE = ".squiggly-error, .squiggly-warning";
// Its class `visible` comes 100 ms after it is on screen.
const SUGGESTION = ".suggest-widget[monaco-visible-content-widget] .monaco-list-row";

/** Turns `settings` or `deps` into a field that both know to be wrong, and back. */
async function underline(page: Page, line: number) {
  await goToLine(page, line, 7);
  const elapsed = await untilChanged(page, UNDERLINE, () => page.keyboard.press("q"));
  await settle(page);
  await untilChanged(page, UNDERLINE, () => page.keyboard.press("Backspace"));
  await settle(page);
  return elapsed;
}

/** Empties a resource's `impl` line, and types its first letter again. */
async function complete(page: Page, line: number) {
  await goToLine(page, line, 5);
  await page.keyboard.press("Shift+End");
  const elapsed = await untilChanged(page, SUGGESTION, () => page.keyboard.press("i"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  await settle(page);
  return elapsed;
}

for (const [size, rounds] of [
  [50, 3],
  [1000, 2],
  [10_000, 1],
]) {
  test(`typing among ${size} resources`, async ({ browser }) => {
    const samples = { underline: [[], []], complete: [[], []] };
    for (const shape of shapesFor(size)) {
      const texts = deployment(size, shape);
      const { page } = await studioWith(browser, texts, "deploy.yaml");
      const peer = await peerPage(browser, texts["deploy.yaml"]);
      await peer.goto(process.env.PEER_URL!);
      const lines = texts["deploy.yaml"].split("\n");
      for (const [work, pattern] of [
        [underline, /^ {4}deps:/],
        [complete, /^ {4}impl:/],
      ] as const) {
        const places = lines.flatMap((text, index) => (pattern.test(text) ? [index + 1] : []));
        const chosen = Array.from({ length: rounds + 1 }, () => places[random(places.length)]);
        const taken = await interleaved(rounds, ...[page, peer].map((each) => (round) => work(each, chosen[round])));
        taken.forEach((each, side) => samples[work.name][side].push(...each));
      }
      await Promise.all([page.close(), peer.close()]);
    }
    for (const [name, title] of [
      ["underline", "keystroke to underline"],
      ["complete", "keystroke to completion"],
    ]) {
      record(title, many(size, "resources"), samples[name][0], { name: "monaco-yaml", samples: samples[name][1] });
    }
  });
}
