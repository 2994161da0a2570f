import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/studio.ts";

test.beforeEach(({ studio }) => studio.open("support/agent.yaml"));

test("a spec shows its values, its needs and its capabilities", async ({ studio, page }) => {
  const view = studio.region("Agent spec");
  await expect(view.getByRole("row", { name: "model" })).toContainText("gpt-5-mini");
  await expect(view.getByRole("row", { name: "index" })).toContainText("comes along");
  await expect(view.getByRole("list", { name: "Needs" })).toContainText("OPENAI_API_KEY");
  for (const [tab, region] of [
    ["Spec", "Agent spec"],
    ["Policy", "Environment policy"],
    ["Form", "Spec form"],
  ] as const) {
    await studio.showView(tab);
    await expect(studio.region(region)).toContainText("model");
    expect((await new AxeBuilder({ page }).include(`[aria-label="${region}"]`).analyze()).violations).toEqual([]);
  }

  await studio.showView("Capabilities");
  const graph = studio.region("Capability graph");
  await expect(graph.locator("[data-node]")).toHaveCount(3);
  await studio.replace("version: 1", "version: [");
  await expect(graph).toContainText("Out of date");
  await expect(graph.locator("[data-node]")).toHaveCount(3);
});

test("the policy's switches are saved to drydock.yaml", async ({ studio, page }) => {
  await studio.replace("gpt-5-mini", "${MODEL}");
  await studio.showView("Policy");
  await page.getByRole("switch", { name: "model", exact: true }).click();
  await expect(studio.region("Problems")).toContainText("does not allow the variable MODEL");
  await page.getByRole("switch", { name: "MODEL", exact: true }).click();
  await page.getByRole("switch", { name: "OPENAI_API_KEY" }).click();
  await expect(studio.region("Problems")).not.toContainText("does not allow");
  await studio.open("drydock.yaml");
  expect(await studio.text()).toMatch(
    /support\/agent.yaml:\s+interpolate:\s+- model\s+interpolation_names:\s+- MODEL\s+secret_names:\s+- OPENAI_API_KEY\n$/,
  );
});

test("a pasted key is shown nowhere, and one click replaces it", async ({ studio }) => {
  const original = await studio.text();
  await studio.replace("OPENAI_API_KEY", "gsk_Zx81Qq");
  await expect(studio.region("Agent spec").getByRole("list", { name: "Needs" })).toContainText("[REDACTED]");
  for (const region of ["Agent spec", "Problems"]) await expect(studio.region(region)).not.toContainText("Zx81Qq");
  await studio.showView("Form");
  await expect(studio.region("Spec form").getByLabel("env", { exact: true })).toHaveValue("");
  await studio.showView("Spec");
  await studio.button("Replace it with a variable").click();
  await expect(studio.editor).toContainText("OPENAI_API_KEY");
  expect(await studio.text()).toBe(original);
});

test("a spec converts to JSON and back", async ({ studio, page }) => {
  const original = await studio.text();
  await studio.button("Convert to JSON").click();
  await expect(page.getByText("JSON has no comments")).toBeVisible();
  await expect(studio.editor).toHaveAttribute("data-uri", /agent\.json$/);
  expect(JSON.parse(await studio.text())).toMatchObject({ name: "help-desk" });
  await studio.button("Convert to YAML").click();
  await expect(studio.editor).toHaveAttribute("data-uri", /agent\.yaml$/);
  expect(await studio.text()).toBe(original.replace(/^#.*\n/, ""));
});

test("the form never overwrites newer text, and one undo restores the bytes", async ({ studio, page }) => {
  const original = await studio.text();
  await studio.showView("Form");
  const form = studio.region("Spec form");
  await studio.replace("gpt-5-mini", "gpt-5");
  await expect(form.getByRole("textbox", { name: "model" })).toHaveValue("gpt-5");
  await form.getByRole("textbox", { name: "system_prompt" }).fill("010");
  await page.keyboard.press("Enter");
  await expect(studio.editor).toContainText('"010"');
  const newer = original.replace("gpt-5-mini", "gpt-5");
  expect(await studio.text()).toBe(newer.replace(/system_prompt: .*/, 'system_prompt: "010"'));
  await page.keyboard.press("Control+z");
  await expect(form.getByRole("textbox", { name: "system_prompt" })).toHaveValue(/^You answer/);
  expect(await studio.text()).toBe(newer);

  await studio.replace("version: 1", "version: *gone");
  await expect(form.getByRole("textbox", { name: "model" })).toBeDisabled();
});

test("the form adds a field, offers values, and keeps a composition whole", async ({ studio, page }) => {
  await studio.showView("Form");
  const form = studio.region("Spec form");
  await studio.button("Add a field to provider").click();
  await page.getByRole("menuitem", { name: "base_url" }).click();
  await expect(form.getByRole("textbox", { name: "base_url" })).toBeFocused();
  await page.keyboard.type("https://example.com\n");
  await expect(studio.editor).toContainText("base_url: https://example.com");
  await studio.button("Choose name").click();
  await page.getByRole("option", { name: "mistral" }).click();
  await expect(studio.editor).toContainText("name: mistral");

  const field = form.getByRole("textbox", { name: "instructions 1" });
  await field.fill("ab");
  await page.keyboard.press("ArrowLeft");
  await expect(studio.editor).toContainText("- ab");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "moxing", selectionStart: 6, selectionEnd: 6 });
  await browser.send("Input.insertText", { text: "模型" });
  await expect(studio.editor).toContainText("- a模型b");
  await page.keyboard.type("!");
  await studio.showView("Spec");
  await expect(studio.editor).toContainText("- a模型!b");
});

test("editing a shared value says that the other places keep theirs", async ({ studio, page }) => {
  await studio.setText("version: 1\nname: &n desk\nprovider: { name: openai, model: m }\nsystem_prompt: *n\n");
  await studio.showView("Form");
  const name = studio.region("Spec form").getByRole("textbox", { name: "name" }).first();
  await expect(name).toHaveValue("desk");
  await name.fill("help");
  await expect(page.getByText("shared through *n")).toBeVisible();
  await expect(studio.editor).toContainText("system_prompt: desk");
});
