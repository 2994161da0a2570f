import { packagesOf, VOICE } from "./support/packages.ts";
import { expect, Studio, test } from "./support/studio.ts";

const RECIPE = "repository/packages/trial.yaml";
const CONFIG = "assistant/agent/lib/speech/config.yaml";

const recipe = (options, config, more = "") => `schema_version: 1
id: trial
options:
${options.map((option) => `  - { ${option} }\n`).join("")}components:
  - &library
    id: library
    kind: lib
    source: speech
    config:
${config.map((line) => `      ${line}\n`).join("")}${more}`;

test("false, empty and unanswered stay apart", async ({ studio }) => {
  const { form, field, row, apply, exportedCore } = packagesOf(studio);
  const options = [
    "id: a, type: bool, prompt: Flag, default: true",
    "id: b, prompt: Text, default: hi",
    "id: c, prompt: Other",
  ];
  const tool = "  - { id: tool, kind: tool, source: speak, when: { a: true } }\n";
  await studio.create(RECIPE, recipe(options, ["a: ${options.a}", "b: ${options.b}", "c: ${options.c}"], tool));
  await field("Other").fill("taken back");
  await form.getByRole("button", { name: "Reset to default" }).click();
  await expect(field("Other")).toHaveAttribute("placeholder", "Unanswered");
  await field("Flag").uncheck();
  await field("Text").fill("");
  await expect(field("Text")).toHaveAttribute("placeholder", "Empty text");
  await expect(row("Components", "tool")).toContainText("skipped");
  await apply();
  const files = await exportedCore();
  expect(files[CONFIG]).toMatch(/^a: false\nb: (""|'')\nc: null$/m);
  expect(Object.keys(files).join()).not.toContain("tools/speak");
});

test("YAML 1.1 booleans, merge keys and big integers reach the core as Demiurge reads them", async ({ studio }) => {
  const { field, row, diffOf, apply, exportedCore } = packagesOf(studio);
  const options = ["id: word, prompt: Word", "id: flag, type: bool, prompt: Flag, default: no"];
  const merged = "  - <<: *library\n    id: twin\n    target: agent/lib/twin\n";
  const config = ["voice: ${options.word}", "speed: 9007199254740993", "flag: ${options.flag}"];
  await studio.create(RECIPE, recipe(options, config, merged));
  await expect(row("Components", "twin")).toContainText("twin lib");
  await expect(studio.region("Problems")).toContainText("None");
  await expect(field("Flag")).not.toBeChecked();
  await expect(await diffOf(CONFIG)).toContainText("speed: 9007199254740993");
  for (const [word, verb] of [
    ["no", "Install"],
    ["on", "Reconfigure"],
  ]) {
    await field("Word").fill(word);
    await expect(row("Config of library", "voice")).toContainText(`"${word}"`);
    await apply(verb);
    const files = await exportedCore();
    expect(files[CONFIG]).toMatch(
      new RegExp(`^voice: ["']${word}["']\nspeed: 9007199254740993\n[^]*^flag: false$`, "m"),
    );
    expect(files["assistant/agent/lib/twin/config.yaml"]).toBe(files[CONFIG]);
  }
});

test("a composition survives the preview's refreshes", async ({ studio, page }) => {
  const { field, row } = packagesOf(studio);
  await studio.open(VOICE);
  await field("Voice").fill("ab");
  await field("Voice").press("ArrowLeft");
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ["n", "ni", "nihao"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await expect(row("Config of speech_lib", "voice")).toContainText(`a${text}b`);
  }
  await keyboard.send("Input.insertText", { text: "你好" });
  await expect(row("Config of speech_lib", "voice")).toContainText("a你好b");
  await page.keyboard.type("!");
  await expect(field("Voice")).toHaveValue("a你好!b");
});

test("the form follows its recipe, and keeps its answers through broken text, pinning and a reload", async ({
  studio,
  page,
}) => {
  const { changes, field, lane, row } = packagesOf(studio);
  await studio.open(VOICE);
  await field("Voice").fill("tide");
  const text = await studio.text();
  await studio.setText(text.replace("prompt: Voice", "prompt: [Speaker"));
  await expect(changes).toContainText("Out of date");
  await expect(lane("output parallel after")).toHaveText(["voice_reply"]);
  await expect(field("Voice")).toHaveValue("tide");
  await studio.setText(text.replace("prompt: Voice", "prompt: Speaker\n    required: true"));
  await expect(changes).not.toContainText("Out of date");
  await studio.saved();
  await page.reload();
  await expect(field("Speaker")).toHaveValue("tide");
  await field("Speaker").fill("");
  await expect(field("Speaker")).toHaveAccessibleDescription(/is required/);

  await studio.button("Pin Options").click();
  await studio.button("Pin Changes").click();
  await studio.open("deploy.yaml");
  await field("Speaker").fill("reef");
  await expect(row("Config of speech_lib", "voice")).toContainText("reef");
});

test("a secret answer is in no diff, command, stored screen or link", async ({ studio, page, browser }) => {
  const { field, diffOf, apply, exportedCore } = packagesOf(studio);
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  const options = ["id: greeting, prompt: Greeting", "id: name, prompt: Name"];
  await studio.create(RECIPE, recipe(options, ["voice: Say ${options.greeting} to ${options.name}"]));
  await field("Greeting").fill("hunter2");
  await field("Name").fill("it's me");
  expect(await stored()).toContain("hunter2");
  await studio.replace("prompt: Greeting", "prompt: Greeting, secret: true");
  await expect(field("Greeting")).toHaveAttribute("type", "password");
  await expect(field("Greeting")).toHaveValue("hunter2");
  await expect.poll(stored).not.toContain("hunter2");
  await expect(await diffOf(CONFIG)).toContainText("voice: ••••");
  await expect(studio.region("Changes")).not.toContainText("hunter2");

  await studio.button("Copy as command").click();
  await expect(page.getByRole("dialog")).toContainText(
    `--option greeting="$TRIAL_GREETING" --option 'name=it'\\''s me'`,
  );
  await page.keyboard.press("Escape");
  await apply();
  const files = await exportedCore(/keep/i);
  expect(Object.keys(files).filter((path) => files[path].includes("hunter2"))).toEqual([CONFIG]);

  await studio.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Share link" }).inputValue();
  const other = new Studio(await browser.newPage());
  await other.visit(link);
  await expect(packagesOf(other).field("Name")).toHaveValue("it's me");
  await expect(packagesOf(other).field("Greeting")).toHaveAccessibleDescription(/Answer it again/);
  await other.open(`agents/${CONFIG}`);
  await expect(other.editor).toContainText('voice: ""');
  await other.page.close();
});
