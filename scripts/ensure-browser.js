// Gets a browser for the tests if there is none: Debian's where apt is usable, and otherwise Playwright's Chromium.
// Usage: node scripts/ensure-browser.js [firefox]
import { spawnSync } from "node:child_process";
import { findChromium, findFirefox } from "./browsers.js";

const BROWSERS = {
  chromium: { name: "Chromium", find: findChromium, debian: "chromium", others: ["npx playwright install chromium"] },
  firefox: { name: "Firefox", find: findFirefox, debian: "firefox-esr", others: [] },
};
const { name, find, debian, others } = BROWSERS[process.argv[2] ?? "chromium"];

const apt = process.getuid?.() === 0 ? [`apt-get update -qq && apt-get install -y -qq ${debian}`] : [];
for (const installer of [...apt, ...others]) {
  if (!find())
    spawnSync(installer, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
if (!find()) {
  console.error(`The browser tests need ${name}: install it, or set ${name.toUpperCase()} to its path.`);
  process.exit(1);
}
