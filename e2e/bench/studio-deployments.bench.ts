import { readFileSync } from "node:fs";
import { type Browser, type Page, test } from "@playwright/test";
import type { Studio } from "../support/studio.ts";
import { deployment, many, starter, withFiles, withRecipes, zipOf } from "./inputs.ts";
import { goToLine, longestTask, settle, studioWith, untilChanged } from "./probe.ts";
import { interleaved, record, timed } from "./results.ts";

const RECIPE = "repository/packages/voice_reply.yaml";
const region = (name: string) => `section[aria-label="${name}"]`;

/** Times `act` until `selector` changes, several times over, with `reset` in between. */
async function repeat(
  page: Page,
  work: string,
  input: string,
  selector: string,
  act: (round: number) => Promise<unknown>,
  reset?: () => Promise<unknown>,
) {
  const [samples] = await interleaved(7, async (round) => {
    const elapsed = await untilChanged(page, selector, () => act(round));
    await reset?.();
    await settle(page);
    return elapsed;
  });
  record(work, input, samples);
}

async function recordLongestTask({ page }: Studio, during: string, input: string, act: () => Promise<unknown>) {
  record(`longest task while ${during} (0 is under 50)`, input, [await longestTask(page, act)]);
}

/** A tab answers as the button goes down, so that is the last event before the clock stops. */
function pressTab(page: Page, name: string) {
  return page.getByRole("tab", { name, exact: true }).dispatchEvent("mousedown", { button: 0 });
}

const typeSentence = (page: Page) => page.keyboard.type(" # the quick brown fox jumps over", { delay: 70 });

for (const [input, texts] of [
  ["starter", starter],
  [many(1000, "recipes"), () => withRecipes(1000)],
] as const) {
  test(`packages: ${input}`, async ({ browser }) => {
    const studio = await studioWith(browser, texts(), RECIPE);
    const { page } = studio;
    const tool = studio.region("Package options").getByLabel("Add a speak tool");
    await repeat(page, "answer to diff", input, `${region("Changes")} [aria-label="Changed files"]`, () =>
      tool.click(),
    );
    await recordLongestTask(studio, "answering", input, async () => {
      await studio
        .region("Package options")
        .getByLabel("Voice", { exact: true })
        .pressSequentially("a longer name", { delay: 70 });
      for (let turn = 0; turn < 4; turn++) await tool.click();
    });
    await repeat(
      page,
      "install",
      input,
      region("Package options"),
      () => studio.button("Install").click(),
      () => studio.command("Undo"),
    );
    await repeat(
      page,
      "option matrix",
      input,
      `${region("Option matrix")} [role=row]`,
      () => pressTab(page, "Matrix"),
      () => studio.showView("Changes"),
    );
    await page.close();
  });
}

test("releases and specs", async ({ browser }) => {
  const studio = await studioWith(browser, starter(), ".a3s/asset.acl");
  const { page } = studio;
  await studio.select("support-agent");
  await repeat(page, "keystroke to identity", "starter", region("Release identity"), () => page.keyboard.press("x"));
  await studio.open("support/agent.yaml");
  await studio.select("gpt-5");
  await repeat(page, "keystroke to resolved spec", "starter", "[role=tabpanel] table", () => page.keyboard.press("x"));
  await page.close();
});

/** The private memory of the largest renderer, which holds the page and its workers. Linux only. */
async function tabMegabytes(browser: Browser, page: Page) {
  await page.requestGC();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return Math.max(
    ...processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024),
  );
}

for (const size of [50, 1000, 10_000]) {
  test(`a deployment of ${size}`, async ({ browser }) => {
    const [input, texts] = [many(size, "resources"), deployment(size, "chained")];
    const studio = await studioWith(browser, texts, "deploy.yaml");
    const { page } = studio;
    const lines = texts["deploy.yaml"].split("\n");
    const middle = lines.findIndex((line, index) => index > lines.length / 2 && /^ {2}\w/.test(line)) + 1;
    const name = lines[middle - 1].trim().slice(0, -1);

    await goToLine(page, middle, 200);
    await recordLongestTask(studio, "typing", input, () => typeSentence(page));
    const search = page.getByRole("searchbox", { name: "Search the graph" });
    await repeat(
      page,
      "search the graph",
      input,
      '[aria-label="Matches"] button',
      () => search.press("w"),
      () => search.clear(),
    );
    await search.fill(name);
    await page.getByRole("list", { name: "Matches" }).getByRole("button").first().click();
    await settle(page);
    await recordLongestTask(studio, "panning", input, async () => {
      const { x, y } = (await studio.region("Dependency graph").locator("svg[role]").first().boundingBox())!;
      await page.mouse.move(x + 8, y + 60);
      await page.mouse.down();
      await page.mouse.move(x + 300, y + 260, { steps: 40 });
      await page.mouse.up();
    });
    await goToLine(page, middle, 4);
    await repeat(page, "rename", input, ".view-lines", async (round) => {
      await page.keyboard.press("F2");
      await page.getByRole("textbox", { name: "Rename input" }).fill(`renamed${round}`);
      await page.keyboard.press("Enter");
    });
    for (const view of ["Order", "Layers", "Environment"]) {
      await repeat(
        page,
        `open the view ${view}`,
        input,
        `${region(view)} button`,
        () => pressTab(page, view),
        () => studio.showView("Graph"),
      );
    }
    record("memory of the tab, MB", input, [await tabMegabytes(browser, page)]);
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

for (const count of [500, 5000, 20_000]) {
  test(`a workspace of ${count} files`, async ({ browser }) => {
    const [input, texts] = [many(count, "files"), withFiles(count)];
    const studio = await studioWith(browser, starter(), "deploy.yaml");
    const { page } = studio;
    const [zip, fileInput] = [zipOf(texts), page.getByLabel("Import files or zip")];
    const imported = () => fileInput.setInputFiles({ name: "large.zip", mimeType: "application/zip", buffer: zip });
    record("import a zip, until its overview", input, [await untilChanged(page, region("Overview"), imported)]);
    await studio.open("deploy.yaml");
    await goToLine(page, 2, 200);
    await recordLongestTask(studio, "typing", input, () => typeSentence(page));
    const [saving] = await interleaved(7, () => timed(() => page.keyboard.press("x").then(() => studio.saved())));
    record("keystroke to Saved, seen from outside", input, saving);
    await page.keyboard.press("Control+Shift+f");
    await page.keyboard.type("w");
    await settle(page);
    await repeat(
      page,
      "search in all files",
      input,
      "aside [role=option]",
      () => page.keyboard.press("a"),
      () => page.keyboard.press("Backspace"),
    );
    await studio.button("Export").click();
    const downloading = () =>
      Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name: "Workspace as zip" }).click()]);
    record("export, with the search for secrets", input, [await timed(downloading)]);
    if (count === 500)
      record("share link", input, [
        await untilChanged(page, "[role=dialog] input[readonly][value^=http]", () => studio.button("Share").click()),
      ]);

    await page.keyboard.press("Escape");
    await studio.command("Review changes");
    const comparing = () =>
      page
        .getByLabel("Zip to compare with")
        .setInputFiles({ name: "large.zip", mimeType: "application/zip", buffer: zip });
    await studio.button("Compare with").waitFor();
    record("review against a zip", input, [await untilChanged(page, `${region("Review")} h3 + span`, comparing)]);
    await page.close();
  });
}
