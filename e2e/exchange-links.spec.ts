import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { filesIn } from "../src/engine/testing/disk.ts";
import {
  downloaded,
  elsewhere,
  expectWorkspace,
  exported,
  pickFile,
  shareLink,
  STARTER,
  textsIn,
} from "./support/files.ts";
import { serveStatically } from "./support/static-host.ts";
import { expect, Studio, test } from "./support/studio.ts";

test("a link opens the same files, file, view and answers in another browser", async ({ studio, browser }) => {
  await studio.open("repository/packages/voice_reply.yaml");
  await studio.region("Package options").getByLabel("Voice", { exact: true }).fill("lighthouse");
  await studio.open("support/agent.yaml");
  const lastView = (each) => each.page.getByRole("tablist", { name: "Views" }).first().getByRole("tab").last();
  await lastView(studio).click();
  const other = await elsewhere(browser);
  await other.visit(await shareLink(studio));
  await other.page.reload();
  await expect(other.editor).toHaveAttribute("data-uri", "workspace:/support/agent.yaml");
  await expect(lastView(other)).toHaveAttribute("aria-selected", "true");
  expect(textsIn(await exported(other))).toEqual(filesIn(STARTER));
  await other.open("repository/packages/voice_reply.yaml");
  await expect(other.region("Package options").getByLabel("Voice", { exact: true })).toHaveValue("lighthouse");
});

test("a link to one document holds only what that needs", async ({ studio, page, browser }) => {
  await shareLink(studio);
  expect((await new AxeBuilder({ page }).include("[role=dialog]").analyze()).violations).toEqual([]);
  await page.getByRole("radio", { name: "Only deploy.yaml" }).check();
  await expect(page.getByRole("dialog")).toContainText("6 files");
  const other = await elsewhere(browser);
  await other.visit(await page.getByRole("textbox", { name: "Share link" }).inputValue());
  await expect(other.region("Problems")).toContainText("passes its checks");
  expect(Object.keys(textsIn(await exported(other)))).toContain("graphs/prompts/answer.txt");
});

test("a long link warns, offers a zip, and loads from a plain static host", async ({ studio, page, browser }) => {
  const digests = Array.from({ length: 3200 }, (_, index) => createHash("sha256").update(String(index)).digest("hex"));
  await pickFile(studio, "noise.txt", digests.join("\n"));
  await expect(studio.editor).toContainText(digests[0]);
  const link = await shareLink(studio);
  await expect(page.getByRole("dialog")).toContainText(`${link.length.toLocaleString("en")} characters`);
  await expect(page.getByRole("dialog")).toContainText("Chats may cut");
  const zip = await downloaded(studio, () => page.getByRole("dialog").getByRole("button", { name: "zip" }).click());

  const host = await serveStatically("/team/tools/");
  const other = await elsewhere(browser);
  await other.visit(host.url + new URL(link).hash);
  expect(await exported(other)).toEqual(zip);
  host.stop();
});

test("a cut link says so, and a percent-encoded one loads", async ({ studio, browser }) => {
  const link = await shareLink(studio);
  const other = await elsewhere(browser);
  await other.page.goto(link.slice(0, -30));
  await expect(other.page.getByRole("main")).toContainText("This link is incomplete");
  await expect(other.page.getByRole("tree")).toBeHidden();
  await other.visit(link.replace("#share=1.", "#share%3D1%2E"));
  expect(textsIn(await exported(other))).toEqual(filesIn(STARTER));
});

test("a link gets a workspace of its own, and leaves the user's alone", async ({ studio, page, context }) => {
  await studio.create("a.txt", "the sender's");
  const link = await shareLink(studio);
  await page.keyboard.press("Escape");
  await studio.setText("mine");
  const second = new Studio(await context.newPage());
  await second.visit(link);
  await expectWorkspace(second, "Support agent (example) 2");
  await second.replace("sender's", "sender's, edited");
  for (const [each, text] of [
    [studio, "mine"],
    [second, "the sender's, edited"],
  ]) {
    await each.saved();
    await each.page.reload();
    await expect(each.editor.locator(".view-lines")).toHaveText(text);
  }
});

test("a link of format 1 opens", async ({ studio, page }) => {
  await page.goto(`${process.env.STUDIO_URL}#${readFileSync("fixtures/stored/link-1.txt", "utf8").trim()}`);
  await expectWorkspace(studio, "Sample 模型");
});
