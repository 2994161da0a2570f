import { test } from "@playwright/test";
import { chooseFromMenu } from "../support/files.ts";
import { GraphPane } from "../support/graph.ts";
import type { Studio } from "../support/studio.ts";
import { deployment } from "./inputs/deployments.ts";
import { many } from "./inputs/texts.ts";
import {
  afterPauseInTyping,
  answered,
  goToLine,
  pressTab,
  region,
  sample,
  settle,
  stopwatch,
  studioWith,
  tabMegabytes,
  TEXT,
  typeSentence,
  untilDownload,
} from "./probe.ts";
import { record } from "./results.ts";

/** An open deployment, and the resource in its middle. */
interface Scene extends ReturnType<typeof stopwatch> {
  studio: Studio;
  input: string;
  name: string;
  line: number;
}

const node = (name: string) => `[data-node="resource:${name}"]`;

/** What each view shows only once the engine has answered. */
const VIEW_CONTENT = {
  Order: `${region("Order")} li`,
  Layers: '[aria-label="Merged document"] > li',
  Environment: '[aria-label="Expanded settings"] > li',
};

async function exploring({ studio, name, line, inTurn, repeat, longestTaskWhile }: Scene) {
  const { page } = studio;
  const search = page.getByRole("searchbox", { name: "Search the graph" });
  await repeat(
    "search the graph",
    '[aria-label="Matches"] button',
    () => search.press("w"),
    () => search.clear(),
  );
  if (await studio.button("All groups").isVisible()) {
    await studio.button("All groups").click();
    const [group, back] = [page.locator("[data-node]").first(), studio.button("All groups")];
    await repeat(
      "open a group",
      "[data-node]",
      () => group.click(),
      () => back.click(),
    );
  }
  await search.fill(name);
  await page.getByRole("list", { name: "Matches" }).getByRole("button", { name }).first().click();
  await settle(page);
  await longestTaskWhile("panning", async () => {
    const { x, y } = (await studio.region("Dependency graph").locator("svg[role]").first().boundingBox())!;
    await page.mouse.move(x + 8, y + 60);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + 260, { steps: 40 });
    await page.mouse.up();
  });
  const saving = ["SVG", "PNG", "Mermaid"].map((format) => [
    `save the graph as ${format}`,
    () => untilDownload(page, () => chooseFromMenu(studio, "Save the graph", `As ${format}`)),
  ]);
  await inTurn(Object.fromEntries(saving));
  const opening = Object.entries(VIEW_CONTENT).map(([view, content]) => [
    `open the view ${view}`,
    async () => {
      // An edit to the comment, so that no answer is left from the last round.
      await goToLine(page, line, 200);
      await page.keyboard.press("x");
      await afterPauseInTyping(page);
      const elapsed = await sample(page, content, () => pressTab(page, view));
      await studio.showView("Graph");
      return elapsed;
    },
  ]);
  await inTurn(Object.fromEntries(opening));
}

async function editing({ studio, line, inTurn }: Scene) {
  const { page } = studio;
  const { keyboard } = page;
  const goToDep = () => goToLine(page, line + 4, 18);
  const popUp = async (shown: string, act: () => Promise<unknown>) => {
    const elapsed = await sample(page, shown, act);
    await keyboard.press("Escape");
    return elapsed;
  };
  await inTurn({
    async hover() {
      await goToDep();
      // The pointer would have to rest for 300 ms first.
      const shown = ".monaco-hover:not(.hidden) .markdown-hover";
      return popUp(shown, () => studio.command("Explain what is at the cursor"));
    },
    "go to definition": () => sample(page, ".active-line-number", () => keyboard.press("F12")),
    "list the references": () => popUp(".ref-tree .monaco-list-row", () => keyboard.press("Shift+F12")),
    async outline() {
      await goToDep();
      const symbols = ".quick-input-list .monaco-list-row:has(.codicon)";
      return popUp(symbols, () => keyboard.press("Control+Shift+o"));
    },
    async "list the quick fixes"() {
      await goToDep();
      await sample(page, ".squiggly-error", () => keyboard.press("q"));
      return sample(page, ".action-widget .monaco-list-row", () => keyboard.press("Control+."));
    },
    "apply a quick fix": () => sample(page, TEXT, () => keyboard.press("Enter")),
    async rename(round) {
      await goToLine(page, line, 4);
      await keyboard.press("F2");
      await page.getByRole("textbox", { name: "Rename input" }).fill(`renamed${round}`);
      return sample(page, TEXT, () => keyboard.press("Enter"));
    },
    "undo a rename": () => sample(page, TEXT, () => keyboard.press("Control+z")),
  });
}

/** Each is timed until the graph shows it, and the inspector's edit until the text does. */
async function authoring({ studio, input, name, inTurn, once }: Scene) {
  const { page } = studio;
  const graph = new GraphPane(studio);
  await studio.button("Inspector").click();
  await inTurn({ "edit in the inspector": (round) => sample(page, TEXT, () => graph.fill("label", `take ${round}`)) });
  await inTurn({
    async "add a resource"(round) {
      await studio.button("Add").click();
      await graph.pick("app.Stage");
      return answered(page, "Name", `new${round}`, node(`new${round}`));
    },
    async "connect a dep"() {
      await graph.port("Connect input").press("Enter");
      return sample(page, 'svg [aria-label^="Reconnect input"]', () => graph.pick(name));
    },
    "duplicate a resource": (round) => sample(page, node(`new${round}-2`), () => studio.button("Duplicate").click()),
    "delete a resource": (round) => sample(page, node(`new${round}-2`), () => studio.button("Delete").click()),
  });
  await studio.button("Add").click();
  await graph.pick("agent.Engine");
  record("add an agent", input, [await answered(page, "Name", "helper", '[data-node="agent:helper"]')]);
  await studio.button("Add a hook").click();
  await once("add a hook", 'svg [aria-label^="Connect memory.turn"]', () => graph.pick("hook.commit/memory.turn"));
  await studio.open("deploy.yaml");
}

for (const size of [50, 1000, 10_000]) {
  test(`a chain of ${size} resources`, async ({ browser }) => {
    const [input, texts] = [many(size, "chained resources"), deployment(size, "chained")];
    const studio = await studioWith(browser, texts, "deploy.yaml");
    const { page } = studio;
    const lines = texts["deploy.yaml"].split("\n");
    const line = lines.findIndex((text, index) => index > lines.length / 2 && /^ {2}\w/.test(text)) + 1;
    const scene = { studio, input, line, name: lines[line - 1].trim().slice(0, -1), ...stopwatch(page, input) };

    await goToLine(page, line, 200);
    await scene.longestTaskWhile("typing", () => typeSentence(page));
    await exploring(scene);
    record("memory of the tab, MB", input, [await tabMegabytes(browser, page)]);
    await authoring(scene);
    await editing(scene);
    record("memory of the tab after gestures, fixes and renames, MB", input, [await tabMegabytes(browser, page)]);
    for (const worker of page.workers()) await worker.evaluate(() => gc({ flavor: "last-resort" }));
    record("and once the workers have collected their garbage, MB", input, [await tabMegabytes(browser, page)]);
    await page.close();
  });
}

test("memory over many edits", async ({ browser }) => {
  const { page } = await studioWith(browser, deployment(1000, "layered"), "deploy.yaml");
  await goToLine(page, 4000, 200);
  const edit = async (count: number) => {
    for (let done = 0; done < count; done += 2)
      for (const key of ["x", "Backspace"]) await page.keyboard.press(key, { delay: 15 });
    await settle(page);
    return tabMegabytes(browser, page);
  };
  record("memory of the tab after 500 edits, MB", many(1000, "resources"), [await edit(500)]);
  record("and after 2,000 more, MB", many(1000, "resources"), [await edit(2000)]);
  await page.close();
});
