import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, Studio } from "./studio.ts";

export const STARTER = "fixtures/starter";

/** An entry is text, bytes, or text with a Unix mode. */
export function zipOf(entries: Record<string, string | Uint8Array | [text: string, mode: number]>) {
  const zippable = Object.entries(entries).map(([path, content]) =>
    Array.isArray(content)
      ? [path, [strToU8(content[0]), { os: 3, attrs: (content[1] << 16) >>> 0 }]]
      : [path, typeof content === "string" ? strToU8(content) : content],
  );
  return Buffer.from(zipSync(Object.fromEntries(zippable)));
}

export function textsIn(zip: Uint8Array): Record<string, string> {
  const files = Object.entries(unzipSync(zip)).filter(([path]) => !path.endsWith("/"));
  return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

export function pickFile({ page }: Studio, name: string, content: Uint8Array | string) {
  return page.getByLabel("Import files or zip").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

export async function expectWorkspace(studio: Studio, name: string) {
  await expect(studio.button(`Workspace: ${name}`)).toBeVisible();
  await studio.saved();
}

export async function importZip(studio: Studio, name: string, zip: Buffer) {
  await pickFile(studio, `${name}.zip`, zip);
  await expectWorkspace(studio, name);
}

export async function chooseFromMenu({ page }: Studio, menu: string | RegExp, item: string) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

export async function downloaded({ page }: Studio, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path());
}

/** `answer` is the button to press when asked about secrets. */
export function exported(studio: Studio, item = "Workspace as zip", answer?: string) {
  return downloaded(studio, async () => {
    await chooseFromMenu(studio, "Export", item);
    if (answer) await studio.button(answer).click();
  });
}

/** Leaves the dialog open. */
export async function shareLink(studio: Studio) {
  await studio.button("Share").click();
  return studio.page.getByRole("textbox", { name: "Share link" }).inputValue();
}

/** A studio in a browser profile of its own. */
export async function elsewhere(browser: Browser) {
  return new Studio(await (await browser.newContext()).newPage());
}

/** Installs a recipe that is in the workspace. Text answers are given by their prompts. */
export async function install(studio: Studio, recipe: string, answers: Record<string, string>, choice?: string) {
  await studio.open(recipe);
  const form = studio.region("Package options");
  if (choice) await form.getByRole("radio", { name: choice }).check();
  for (const [prompt, answer] of Object.entries(answers)) await form.getByLabel(prompt, { exact: true }).fill(answer);
  await form.getByRole("button", { name: "Install", exact: true }).click();
  await expect(studio.page.getByRole("log", { name: "Notices" })).toContainText("Installed");
  await studio.saved();
}
