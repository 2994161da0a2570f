import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, Studio, test } from "./support/studio.ts";

const ASSETS = "dist/site/assets";
const LATE_SCRIPT = /assets\/(?!index-|first-screen-|engine|storage).*\.js$/;

test("the graph needs none of the late scripts, and what is asked before they arrive is done after", async ({
  browser,
}) => {
  const studio = new Studio(await browser.newPage());
  const { page } = studio;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.context().route(LATE_SCRIPT, (route) => held.then(() => route.continue()));
  await studio.visit();
  await page.locator("[data-node]").first().click();
  await expect(page.getByRole("treeitem", { name: "prod.yaml" })).toBeInViewport();
  await studio.button("Export").press("Enter");
  await expect(studio.button("Duplicate")).toBeHidden();
  release();
  await expect(studio.button("Duplicate")).toBeVisible();
  await expect(studio.region("Problems")).toContainText("None");
  await expect(page.getByRole("menuitem", { name: "Core as zip" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(studio.button("Export")).toBeFocused();
});

test("the other scripts come to at most 250 kB, gzipped", () => {
  const early = readdirSync(ASSETS).filter((name) => name.endsWith(".js") && !LATE_SCRIPT.test(`assets/${name}`));
  const sizes = early.map((name) => gzipSync(readFileSync(`${ASSETS}/${name}`)).length);
  expect(sizes).toHaveLength(5);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(250_000);
});

test("a menu stands under its button, which also closes it", async ({ studio, page }) => {
  const [button, menu] = [studio.button("Import"), page.getByRole("menu", { name: "Import" })];
  for (const open of [() => button.click(), () => button.press("ArrowDown")]) {
    await open();
    const { x, y, width, height } = (await button.boundingBox())!;
    const corner = async () => menu.boundingBox().then((box) => [box!.x + box!.width, box!.y]);
    await expect.poll(corner).toEqual([expect.closeTo(x + width, -1), expect.closeTo(y + height + 4, -1)]);
    await button.click();
    await expect(menu).toBeHidden();
  }
});

test("browsers keep the assets, and check the page on every visit", async ({ request }) => {
  const caching = async (path) => (await request.get(process.env.STUDIO_URL + path)).headers()["cache-control"];
  expect(await caching("")).toBe("no-cache");
  expect(await caching("sw.js")).toBe("no-cache");
  expect(await caching(`assets/${readdirSync(ASSETS)[0]}`)).toContain("immutable");
});

test("no script imports a worker's entry, which Safari would run a second time", () => {
  const scripts = readdirSync(ASSETS).filter((name) => name.endsWith(".js"));
  const imported = scripts.flatMap((name) => readFileSync(`${ASSETS}/${name}`, "utf8").match(/from"\.\/[^"]+"/g) ?? []);
  expect(imported).not.toEqual([]);
  expect(imported.filter((each) => each.includes(".worker"))).toEqual([]);
});
