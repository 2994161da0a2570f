import { packagesOf, VOICE } from "./support/packages.ts";
import { expect, test } from "./support/studio.ts";

const FOUR = ["Dependency graph", "Package options", "Changes", "Release identity"];

const boxesOf = (locators) => Promise.all(locators.map((locator) => locator.boundingBox()));

/** The text of whatever sticks out of the window, or scrolls sideways as a whole page of a view. */
const overflowing = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("header, header > :not(input), main, [data-region], section > div[tabindex]")]
      .filter((each) => each.getBoundingClientRect().right > innerWidth + 1 || each.scrollWidth > each.clientWidth + 1)
      .map((each) => each.textContent.slice(0, 60)),
  );

test("four pinned views stand beside the editor, live, and stay put whichever file is open", async ({
  studio,
  page,
}) => {
  const { form, changes } = packagesOf(studio);
  const regions = FOUR.map((name) => studio.region(name));
  await studio.button("Pin Graph").click();
  await studio.open(VOICE);
  await studio.button("Pin Options").click();
  await studio.button("Pin Changes").click();
  await studio.open(".a3s/asset.acl");
  await studio.command("Pin view: Release identity");
  await expect(page.getByRole("button", { name: /^Pin /, pressed: true })).toHaveCount(4);

  const digest = studio
    .region("Release identity")
    .getByText(/^sha256:/)
    .first();
  const before = await digest.textContent();
  await studio.replace("9090", "9091");
  await expect(digest).not.toHaveText(before!);
  await form.getByRole("radio", { name: "summary", exact: true }).check();
  await expect(changes).toContainText("voice_summarizer");

  const [editor, ...boxes] = await boxesOf([studio.editor, ...regions]);
  expect(editor.width).toBeGreaterThan(300);
  for (const { x, width, height } of boxes) {
    expect(x).toBeGreaterThanOrEqual(editor.x + editor.width);
    expect(width).toBeGreaterThan(340);
    expect(height).toBeGreaterThan(190);
  }

  await studio.open("deploy.yaml");
  await studio.replace("events:", "happenings:");
  await expect(regions[0].getByRole("button", { name: /^happenings,/ })).toBeVisible();
  await studio.open("support/agent.yaml");
  await expect(studio.region("Agent spec")).toBeVisible();
  expect(await boxesOf(regions)).toEqual(boxes);

  await studio.open("repository/packages/team_notes.yaml");
  await expect(form).toContainText("Voice reply");
  await studio.button("Show team_notes.yaml instead").first().click();
  await expect(form).toContainText("Team notes");
  await expect(changes).toContainText("team_notes");
  expect(await boxesOf(regions)).toEqual(boxes);

  await studio.open("deploy.yaml");
  await studio.command("Show view: Order");
  await expect(studio.region("Order")).toBeVisible();
});

test("at 1024 pixels nothing overflows, and a fault moves no pane", async ({ studio, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.reload();
  await expect(page).toHaveTitle("Support agent (example) · Drydock");
  const problems = studio.region("Problems");
  await expect(problems).toContainText("None");
  const panes = [studio.editor, studio.region("Dependency graph"), problems];
  const boxes = await boxesOf(panes);
  expect(boxes[2].height).toBeLessThan(40);

  await studio.replace("provider: openai", "provider: opnai");
  await expect(problems.getByRole("button", { name: "opnai" })).toBeInViewport();
  expect(await boxesOf(panes)).toEqual(boxes);
  expect(await overflowing(page)).toEqual([]);

  await studio.button("Show problems").click();
  await expect(studio.button("Hide problems")).toBeFocused();
  await expect.poll(async () => (await problems.boundingBox())!.height).toBeGreaterThan(100);
});

test("a workspace that arrives with faults shows them all", async ({ studio, page }) => {
  await studio.command("Open an example");
  await page.getByRole("dialog").getByRole("button", { name: /fault/i }).click();
  await expect(studio.button("Hide problems")).toBeVisible();
  await expect(studio.region("Problems").getByRole("button").nth(3)).toBeInViewport();
});

test("a phone shows one pane at a time, and none scrolls sideways", async ({ studio, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const show = (name) => page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name }).click();
  await expect(studio.region("Dependency graph")).toBeVisible();
  await expect(studio.editor).toBeHidden();

  await show("Files");
  await page.getByRole("treeitem", { name: "deploy.yaml" }).click();
  await studio.replace("provider: openai", "provider: opnai");
  await show("Problems");
  await studio.region("Problems").getByRole("button", { name: "opnai" }).click();
  await expect(studio.editor.locator(".squiggly-error")).toBeInViewport();

  for (const path of ["deploy.yaml", VOICE, ".a3s/asset.acl", "support/agent.yaml", "drydock.yaml"]) {
    await studio.open(path);
    await show("View");
    for await (const title of studio.eachView()) expect.soft(await overflowing(page), title).toEqual([]);
  }
});

test("the keyboard keeps its place through Pin and Install", async ({ studio, page }) => {
  const pin = (pressed: boolean) => page.getByRole("button", { name: "Pin Graph", pressed });
  await pin(false).press("Enter");
  await expect(pin(true)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(pin(false)).toBeFocused();

  await studio.open("repository/packages/voice_reply.yaml");
  await studio.button("Install").press("Enter");
  await expect(studio.button("Reconfigure")).toBeDisabled();
  await expect(studio.button("Reconfigure")).toBeFocused();
});
