import { describe, expect, test, vi } from "vitest";
import { FileTree } from "../../engine/files/tree.ts";
import { packTree } from "../../exchange/pack.ts";
import { HISTORY_LIMITS } from "./history.ts";
import { FakeBrowser } from "./testing/browser.ts";
import { startSession, storedText, textIn, type, write } from "./testing/session.ts";
import { CHECKPOINT_INTERVAL_MS } from "./workspace.ts";

describe("workspaces", () => {
  test("are listed by their last change, under their latest names", async () => {
    const { browser, tab, id } = await startSession();
    browser.time++;
    const other = await tab.create("Other", packTree(FileTree.empty));
    expect((await tab.list()).map((each) => each.id)).toEqual([other, id]);
    browser.time++;
    await tab.append(type("x"));
    await browser.openTab().rename(id, "模型");
    expect((await tab.list()).map(({ name }) => name)).toEqual(["模型", "Other"]);
  });

  test("a keystroke appends only its edit", async () => {
    const { browser, tab } = await startSession({ "a.txt": "line\n".repeat(20_000) });
    await tab.append(type("x"));
    const before = browser.steps;
    expect(await tab.append(type("y"))).toBe("saved");
    expect(browser.steps - before).toBeLessThan(60);
  });

  test("long typing does not grow the log without end", async () => {
    const { browser, tab, id } = await startSession();
    for (let count = 0; count < 2000; count++) await tab.append(type("x"));
    expect(browser.size).toBeLessThan(30_000);
    expect(await storedText(browser, id)).toBe("x".repeat(2000));
  });

  test("an operation that cannot apply is refused, and later ones still work", async () => {
    const { browser, tab, id } = await startSession();
    await expect(tab.append(type("x", "missing.txt"))).rejects.toThrow("no file");
    await tab.append(type("y"));
    expect(await storedText(browser, id)).toBe("y");
  });

  test("deleting frees the space, and undoing it brings back files, name and history", async () => {
    const { browser, tab, id } = await startSession();
    await tab.append(type("x"));
    await tab.checkpoint("Good", true);
    expect(await tab.remove(id)).toBe(true);
    expect([browser.size, await tab.list(), await tab.open(id)]).toEqual([0, [], { state: "gone" }]);
    await tab.recover(id);
    const later = browser.openTab();
    expect(await later.open(id)).toMatchObject({ state: "open", name: "Mine" });
    expect(textIn(await later.checkpointFiles((await later.checkpoints())[0]!.id))).toBe("x");
  });

  test.each([
    ["newer", 7],
    ["damaged", 20],
  ])("a %s log is left untouched", async (state, offset) => {
    const { browser, tab, id } = await startSession();
    tab.kill();
    browser.files.get(`${id}/files.0`)![offset]!++;
    const before = browser.steps;
    const later = browser.openTab();
    expect(await later.open(id)).toEqual({ state });
    expect(await later.append(write("a.txt", "x"))).toBe("failed");
    expect(browser.steps).toBe(before);
  });
});

describe("without room or storage", () => {
  test("a full quota is reported, and a later write catches up", async () => {
    const { browser, tab, id } = await startSession();
    browser.quota = browser.size + 5;
    expect([await tab.append(type("a")), await tab.append(type("b"))]).toEqual(["quota", "quota"]);
    expect(textIn(await tab.snapshot())).toBe("ba");
    browser.quota = Infinity;
    expect(await tab.save()).toBe("saved");
    expect(await storedText(browser, id)).toBe("ba");
  });

  test("typing is still saved when there is no room to compact", async () => {
    const { browser, tab, id } = await startSession({ "a.txt": "", big: "x".repeat(100_000) });
    browser.quota = browser.size + 50_000;
    for (let count = 0; count < 600; count++) expect(await tab.append(type("x"))).toBe("saved");
    expect(await storedText(browser, id)).toBe("x".repeat(600));
  });

  test("with OPFS refused, everything works from memory", async () => {
    const browser = Object.assign(new FakeBrowser(), { refused: true });
    const { tab, id } = await startSession(undefined, browser);
    expect(await tab.append(type("x"))).toBe("memory-only");
    expect(await tab.checkpoint("Good", true)).toBe("memory-only");
    await tab.open(await tab.create("Other", packTree(FileTree.empty)));
    await tab.remove(id);
    await tab.recover(id);
    expect(await tab.list()).toHaveLength(2);
    expect(await tab.open(id)).toMatchObject({ state: "open", name: "Mine" });
    expect(textIn(await tab.snapshot())).toBe("x");
    expect(await tab.open("unknown")).toEqual({ state: "gone" });
  });

  test("files that the browser cleared after opening are written again", async () => {
    const { browser, tab, id } = await startSession({ "a.txt": "old" });
    browser.files.clear();
    expect(await tab.append(type("x"))).toBe("saved");
    expect(await storedText(browser, id)).toBe("xold");
  });
});

describe("two tabs", () => {
  test("the second reads the current files, and can neither write nor delete", async () => {
    const { browser, tab, id } = await startSession();
    await tab.append(type("x"));
    const second = browser.openTab();
    expect((await second.open(id)).state).toBe("elsewhere");
    expect(textIn(await second.snapshot())).toBe("x");
    expect([await second.append(type("y")), await second.checkpoint("No")]).toEqual(["failed", "failed"]);
    expect(await second.remove(id)).toBe(false);
    expect(await storedText(browser, id)).toBe("x");
  });

  test("taking over gets what the first had queued, and ends its writing", async () => {
    const { browser, tab, id } = await startSession();
    const onLost = vi.fn();
    await tab.listen(onLost);
    const second = browser.openTab();
    const [, , opened] = await Promise.all([tab.append(type("a")), tab.append(type("b")), second.open(id, true)]);
    expect(opened.state).toBe("open");
    expect(onLost).toHaveBeenCalledOnce();
    expect([await tab.append(type("late")), await second.append(type("c"))]).toEqual(["failed", "saved"]);
    expect(await storedText(browser, id)).toBe("cba");
  });

  test("work that could not be saved is not handed over, even after its tab has moved on", async () => {
    const { browser, tab, id } = await startSession();
    browser.quota = 0;
    await tab.append(type("x"));
    await tab.open("another");
    const second = browser.openTab();
    expect((await second.open(id, true)).state).toBe("elsewhere");
    browser.quota = Infinity;
    expect((await second.open(id, true)).state).toBe("open");
    expect(textIn(await second.snapshot())).toBe("x");
  });

  test("a reload is not taken for a second tab", async () => {
    const { browser, tab, id } = await startSession();
    setTimeout(tab.kill);
    expect((await browser.openTab().open(id)).state).toBe("open");
  });
});

describe("history", () => {
  test("editing keeps the state before it, at intervals", async () => {
    const { browser, tab } = await startSession();
    await tab.append(type("a"));
    await tab.append(type("b"));
    browser.time += CHECKPOINT_INTERVAL_MS;
    await tab.append(type("c"));
    const kept = await Promise.all((await tab.checkpoints()).map(({ id }) => tab.checkpointFiles(id)));
    expect(kept.map((files) => textIn(files))).toEqual(["ba", ""]);
  });

  test("checkpoints share unchanged files; old automatic ones go, and named ones stay", async () => {
    const { browser, tab, id } = await startSession({ "a.txt": "first", big: "x".repeat(100_000) });
    await tab.checkpoint("Named", true);
    for (let count = 0; count < 150; count++) {
      await tab.append(write("a.txt", `${count}`));
      await tab.checkpoint(`${count}`);
    }
    expect(browser.size).toBeLessThan(230_000);
    tab.kill();
    const later = browser.openTab();
    await later.open(id);
    const checkpoints = await later.checkpoints();
    expect(checkpoints.length).toBeLessThanOrEqual(HISTORY_LIMITS.automatic + 1);
    expect([checkpoints[0]!.label, checkpoints.at(-1)!.label]).toEqual(["149", "Named"]);
    for (const { id, label, named } of checkpoints) {
      expect(textIn(await later.checkpointFiles(id))).toBe(named ? "first" : label);
    }
  });

  test("a named checkpoint past the size limit is refused until another is removed", async () => {
    const { tab } = await startSession();
    await tab.checkpoint("Small", true);
    await tab.append(write("big", "x".repeat(HISTORY_LIMITS.bytes)));
    expect(await tab.checkpoint("Large", true)).toBe("full");
    await tab.removeCheckpoint((await tab.checkpoints())[0]!.id);
    expect(await tab.checkpoint("Large", true)).toBe("saved");
  });
});
