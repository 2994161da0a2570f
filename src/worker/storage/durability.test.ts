import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyOperation, type Operation } from "../../engine/files/operation.ts";
import { diffTrees } from "../../engine/files/plan.ts";
import { joinBytes } from "../../exchange/bytes.ts";
import { unpackTree } from "../../exchange/pack.ts";
import { anyEntry, anyPath, SAMPLE_TREE } from "../../exchange/testing/trees.ts";
import { Journal, readJournal } from "./journal.ts";
import { FakeBrowser } from "./testing/browser.ts";
import { startSession, storedText, textIn, type } from "./testing/session.ts";

test("a workspace of format 1 opens, with its name and history", async () => {
  const [browser, folder] = [new FakeBrowser(), "fixtures/stored/workspace-1"];
  for (const name of readdirSync(folder))
    browser.files.set(`w/${name}`, new Uint8Array(readFileSync(`${folder}/${name}`)));
  const tab = browser.openTab();
  expect(await tab.open("w")).toMatchObject({ state: "open", name: "Sample 模型" });
  expect(diffTrees(SAMPLE_TREE, unpackTree((await tab.snapshot())!))).toEqual([]);
  const checkpoints = await tab.checkpoints();
  expect(checkpoints.map(({ label }) => label)).toEqual(["Finished", "While editing"]);
  expect(textIn(await tab.checkpointFiles(checkpoints[1]!.id), "deploy.yaml")).toBe("resources: {}\r\n");
});

test.each(["kill", "power cut", "passing fault"])(
  "a %s at any step of appends and compactions loses nothing saved",
  async (fault) => {
    for (let steps = 0, finished = false; !finished; steps++) {
      const browser = new FakeBrowser();
      const place = { disk: browser.diskOf({}), folder: "w", name: "log" };
      const state = [0];
      const journal = new Journal(place, undefined, () => [Uint8Array.from(state)]);
      await journal.save();
      let saved = 1;
      browser.stepsLeft = steps;
      for (let value = 1; value <= 6; value++) {
        state.push(value);
        journal.add(Uint8Array.of(value));
        if ((await journal.save()) === "saved") saved = state.length;
        if (value % 2 === 0 && value < 6) await journal.compact();
        if (fault === "passing fault" && browser.stepsLeft === 0) browser.stepsLeft = Infinity;
      }
      finished = browser.stepsLeft > 0 && browser.stepsLeft < Infinity;
      if (fault === "power cut") browser.cutPower();

      const stored = await readJournal(place);
      if (typeof stored === "string") throw new Error(`The log is ${stored} after ${steps} steps.`);
      const read = [...joinBytes([stored.snapshot, ...stored.records])];
      expect(read).toEqual(state.slice(0, Math.max(read.length, saved)));
    }
  },
);

test("a torn last record loses only itself, and typing goes on after it", async () => {
  for (let steps = 0, state = "failed"; state !== "saved"; steps++) {
    const { browser, tab, id } = await startSession();
    await tab.append(type("a"));
    browser.stepsLeft = steps;
    state = await tab.append(type("a long torn edit "));
    tab.kill();
    browser.stepsLeft = Infinity;
    const later = browser.openTab();
    await later.open(id);
    await later.append(type("b"));
    expect(await storedText(browser, id)).toMatch(
      state === "saved" ? /^ba long torn edit a$/ : /^b(a long torn edit )?a$/,
    );
  }
});

const anyOperation: fc.Arbitrary<Operation> = fc.oneof(
  fc
    .array(fc.record({ path: anyPath, after: fc.option(anyEntry) }), { maxLength: 4 })
    .map((changes) => ({ kind: "changes" as const, changes })),
  fc
    .tuple(fc.constantFrom("one", "two"), fc.integer({ min: 1, max: 6 }), fc.nat(3), fc.string({ unit: "grapheme" }))
    .map(([path, column, length, text]) => ({
      kind: "edit" as const,
      path,
      edits: [{ from: { line: 1, column }, to: { line: 1, column: column + length }, text }],
    })),
);

test("any operations, with the disk failing now and then, are read back as the page has them", async () => {
  const steps = fc.array(fc.tuple(anyOperation, fc.option(fc.nat(60), { nil: Infinity, freq: 2 })));
  const property = fc.asyncProperty(steps, async (operations) => {
    const { browser, tab, id } = await startSession({ one: "\uFEFFaaa\r\n", two: "模型" });
    let tree = unpackTree((await tab.snapshot())!);
    for (const [operation, stepsLeft] of operations) {
      tree = applyOperation(tree, operation);
      browser.stepsLeft = stepsLeft;
      if ((await tab.append(operation)) !== "saved") continue;
      expect(diffTrees(tree, unpackTree((await browser.openTab().snapshot(id))!))).toEqual([]);
    }
    browser.stepsLeft = Infinity;
    expect(await tab.save()).toBe("saved");
    expect(diffTrees(tree, unpackTree((await browser.openTab().snapshot(id))!))).toEqual([]);
  });
  await fc.assert(property);
});
