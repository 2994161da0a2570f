import { setTimeout } from "node:timers/promises";
import { type Page, test } from "@playwright/test";
import { deployment, shapesFor } from "./inputs/deployments.ts";
import { many, random } from "./inputs/texts.ts";
import {
  afterPauseInTyping,
  browserAtRest,
  goToLine,
  peerPage,
  stopwatch,
  studioWith,
  UNDERLINE,
  untilChanged,
} from "./probe.ts";
import { interleaved, record } from "./results.ts";

// Its class `visible` comes 100 ms after it is on screen.
const SUGGESTION = ".suggest-widget[monaco-visible-content-widget] .monaco-list-row";

const LINE_END = 200;
const FRAME_MS = 17;

/** Waiting for the page ties the driver to its frames, while a person's key comes at any moment of one. */
async function press(page: Page, key: string) {
  await browserAtRest(page.context().browser()!);
  await setTimeout(random(FRAME_MS));
  await page.keyboard.press(key);
}

/** The views catch up after a pause, which the next sample should not pay for. */
async function undo(page: Page) {
  await page.keyboard.press("Control+z");
  await afterPauseInTyping(page);
}

/** By default, turns `deps` into a field that both know to be wrong. Then takes it back. */
async function underline(page: Page, line: number, column = 7, key = "q") {
  await goToLine(page, line, column);
  const elapsed = await untilChanged(page, UNDERLINE, () => press(page, key));
  await undo(page);
  return elapsed;
}

function linesLike(text: string, pattern: RegExp) {
  return text.split("\n").flatMap((line, index) => (pattern.test(line) ? [index + 1] : []));
}

/** Empties a resource's `impl` line, and types its first letter again. */
async function complete(page: Page, line: number) {
  await goToLine(page, line, 5);
  await page.keyboard.press("Shift+End");
  const elapsed = await untilChanged(page, SUGGESTION, () => press(page, "i"));
  await page.keyboard.press("Escape");
  await undo(page);
  return elapsed;
}

for (const [size, rounds] of [
  [50, 3],
  [1000, 3],
  [10_000, 2],
]) {
  test(`typing among ${size} resources`, async ({ browser }) => {
    const samples = { underline: [[], []], complete: [[], []] };
    for (const shape of shapesFor(size)) {
      const texts = deployment(size, shape);
      const { page } = await studioWith(browser, texts, "deploy.yaml");
      const peer = await peerPage(browser, texts["deploy.yaml"]);
      await peer.goto(process.env.PEER_URL!);
      for (const [work, pattern] of [
        [underline, /^ {4}deps:/],
        [complete, /^ {4}impl:/],
      ] as const) {
        const places = linesLike(texts["deploy.yaml"], pattern);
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

for (const size of [1000, 10_000]) {
  test(`other faults among ${size} resources`, async ({ browser }) => {
    for (const [shape, faults] of [
      [
        "chained",
        [
          ["a misspelt dep", /^ {6}input/, LINE_END, "q"],
          ["a renamed resource", /^ {2}w/, 4, "q"],
          ["broken syntax", /^ {4}deps:/, LINE_END, "Backspace"],
        ],
      ],
      ["with anchors", [["a field among aliases", /^ {4}deps:/, 7, "q"]]],
    ] as const) {
      const texts = deployment(size, shape);
      const { page } = await studioWith(browser, texts, "deploy.yaml");
      for (const [fault, pattern, column, key] of faults) {
        const places = linesLike(texts["deploy.yaml"], pattern).slice(0, -1);
        await stopwatch(page, many(size, "resources")).inTurn({
          [`keystroke to underline, for ${fault}`]: () => underline(page, places[random(places.length)], column, key),
        });
      }
      await page.close();
    }
  });
}
