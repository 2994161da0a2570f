import { expect, test } from "@playwright/test";
import { type Browser, type KeyInput, launch, type Page } from "puppeteer-core";
import { findFirefox } from "../../scripts/browsers.js";

const region = (name: string) => `section[aria-label="${name}"]`;
const SAVED = '[role="status"][aria-label="Saved"]';
const IDENTITY = /sha256:[0-9a-f]{64}/;

function studioOn(page: Page) {
  const textOf = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n"));
  const withControl = async (key: KeyInput) => {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  };
  return {
    textOf,
    withControl,
    shown: (selector: string) => expect.poll(() => textOf(selector)),
    click: (text: string, within: string) => page.locator(`${within} button::-p-text(${text})`).click(),
    open: async (path: string) => {
      await withControl("p");
      await page.locator("[cmdk-input]").fill(path);
      await page.locator(`[cmdk-item][data-value="${path}"]`).click();
      await page.waitForSelector(`.monaco-editor.focused[data-uri="workspace:/${path}"]`);
    },
  };
}

let browser: Browser;

test.beforeAll(async () => {
  const defaultViewport = { width: 1440, height: 900 };
  browser = await launch({ browser: "firefox", executablePath: findFirefox(), defaultViewport });
});

test.afterAll(() => browser.close());

test("the main job is done in Firefox", async () => {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => !String(error).includes("Canceled") && faults.push(String(error)));
  const { textOf, withControl, shown, click, open } = studioOn(page);

  await test.step("the first visit draws the graph", async () => {
    await page.goto(process.env.STUDIO_URL!);
    await page.waitForSelector(SAVED);
    await shown(`${region("Dependency graph")} [data-node]`).toContain("helpdesk");
    const { width } = (await (await page.$("[data-node]"))!.boundingBox())!;
    expect(width).toBeGreaterThan(60);
  });

  await test.step("a misspelt dependency is underlined, and undo mends it", async () => {
    await open("deploy.yaml");
    await withControl("f");
    await page.waitForSelector(".find-widget.visible :focus");
    await page.keyboard.type("provider: openai");
    await shown(".matchesCount").toContain("1 of 1");
    for (const key of ["Escape", "End", "x"] as const) await page.keyboard.press(key);
    await page.waitForSelector(".squiggly-error");
    await shown(region("Problems")).toContain("openaix");
    await withControl("z");
    await shown(region("Problems")).toContain("None");
  });

  await test.step("a package is installed", async () => {
    await open("repository/packages/voice_reply.yaml");
    await page.locator(`${region("Package options")} label::-p-text(summary)`).click();
    await shown(region("Changes")).toContain("voice_summarizer");
    await click("Install", region("Package options"));
    await shown(region("Package options")).toContain("Reconfigure");
  });

  const identity = await test.step("the identity follows an edit", async () => {
    const read = async () => IDENTITY.exec(await textOf(region("Release identity")))?.[0];
    await open(".a3s/asset.acl");
    await expect.poll(read).toMatch(IDENTITY);
    const before = await read();
    await withControl("f");
    await page.waitForSelector(".find-widget.visible :focus");
    await page.keyboard.type("9090");
    await shown(".matchesCount").toContain("1 of 1");
    for (const key of ["Escape", "End", "Backspace", "1"] as const) await page.keyboard.press(key);
    await shown(region("Release identity")).toContain("9091");
    expect(await read()).not.toBe(before);
    return (await read())!;
  });

  const expectAllKept = async (on: Page) => {
    const studio = studioOn(on);
    await on.waitForSelector(SAVED);
    await studio.shown(region("Release identity")).toContain(identity);
    await studio.open("agents/assistant/packages.yaml");
    await studio.shown(region("Installed packages")).toContain("voice_reply");
  };

  const link = await test.step("a link is made", async () => {
    await click("Share", "header");
    const read = () => page.$$eval('[role="dialog"] [readonly]', ([box]) => (box as HTMLInputElement)?.value ?? "");
    await expect.poll(read).toContain("#share=");
    return read();
  });

  await test.step("a reload keeps everything", async () => {
    await page.waitForSelector(SAVED);
    await page.reload();
    await expectAllKept(page);
  });

  await test.step("the link opens the same files in another profile", async () => {
    const other = await (await browser.createBrowserContext()).newPage();
    await other.goto(link);
    await expectAllKept(other);
  });

  expect(faults).toEqual([]);
});
