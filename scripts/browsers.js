import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** The Chromium named by the CHROMIUM variable, or one on the PATH, or Playwright's own download. */
export function findChromium() {
  const candidates = [...onPath(["chromium", "chromium-browser", "google-chrome"]), chromium.executablePath()];
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

/** The Firefox named by the FIREFOX variable, or one on the PATH. */
export function findFirefox() {
  return process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]).find((path) => existsSync(path));
}

/** Keeps Chromium from calling home, which the tests would count as a request that left the origin. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
