import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

export default defineConfig({
  testMatch: "*.bench.ts",
  globalSetup: "./set-up.ts",
  outputDir: "../../test-results/bench",
  workers: 1,
  reporter: "dot",
  timeout: 15 * 60_000,
  expect: { timeout: 120_000 },
  use: {
    ...base.use,
    actionTimeout: 60_000,
    launchOptions: { ...base.use.launchOptions, args: [...base.use.launchOptions.args, "--js-flags=--expose-gc"] },
  },
});
