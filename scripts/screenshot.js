// Takes the README's picture: the first visit to the production build.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "./browsers.js";

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(server.resolvedUrls.local[0]);
  await page.getByRole("status", { name: "Saved" }).waitFor();
  await page.locator("[data-node]").first().waitFor();
  // The text has been coloured once a key is a token of its own.
  await page.locator(".view-line").getByText("resources", { exact: true }).waitFor();
  await page.screenshot({ path: "docs/studio.png" });
} finally {
  await browser.close();
  await server.close();
}
