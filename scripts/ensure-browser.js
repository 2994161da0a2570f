// Gets a Chromium for the tests if there is none: Debian's where apt is usable, and otherwise Playwright's.
import { spawnSync } from "node:child_process";
import { findChromium } from "./browsers.js";

const installers = [
  ...(process.getuid?.() === 0 ? ["apt-get update -qq && apt-get install -y -qq chromium"] : []),
  "npx playwright install chromium",
];
for (const installer of installers) {
  if (!findChromium())
    spawnSync(installer, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
if (!findChromium()) {
  console.error("The browser tests need Chromium: install it, or set CHROMIUM to its path.");
  process.exit(1);
}
