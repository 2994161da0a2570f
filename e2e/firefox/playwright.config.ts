import { defineConfig } from "@playwright/test";

// Playwright only runs the test. Puppeteer drives the browser, since Playwright cannot drive a stock Firefox.
export default defineConfig({
  testMatch: "*.smoke.ts",
  globalSetup: "../support/serve.ts",
  outputDir: "../../test-results/firefox",
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
