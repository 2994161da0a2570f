import AxeBuilder from "@axe-core/playwright";
import { packagesOf, VOICE } from "./support/packages.ts";
import { expect, test } from "./support/studio.ts";

test("answers change the lanes and the diff live, and Install writes the core, its child and the record", async ({
  studio,
  page,
}) => {
  const { form, changes, field, file, lane, row, diffOf, apply, exportedCore } = packagesOf(studio);
  await studio.open(VOICE);
  await expect(form).toContainText("network.fetch");
  await expect(lane("input serial before")).toHaveText(["base_input"]);
  await expect(lane("input serial after")).toHaveText(["spoken_style", "base_input"]);
  await expect(lane("output parallel after").getByRole("img", { name: "added" })).toBeVisible();
  await expect(row("Components", "speak_tool")).toContainText("skipped Only when enable_tool is true.");
  const config = await diffOf("assistant/agent/output/voice_reply/config.yaml");
  await expect(config).toContainText("max_characters: 4000");

  await form
    .getByRole("radiogroup", { name: "What to read aloud" })
    .getByRole("radio", { name: "summary", exact: true })
    .check();
  await field("Add a speak tool").check();
  await expect(config).toContainText("summarizer_core: voice_summarizer");
  await expect(file("assistant/agent/tools/speak/tool.yaml")).toBeAttached();
  await expect(changes.getByRole("list", { name: "Beside the pipelines" })).toContainText("core voice_summarizer");
  const { violations } = await new AxeBuilder({ page }).exclude(".monaco-editor").analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  await row("Config of voice_output", "max_characters").getByRole("button", { name: "config_when" }).click();
  await expect(studio.editor).toContainText("max_characters: 400");

  await apply();
  await page.getByRole("button", { name: "Undo" }).click();
  await apply();
  const files = await exportedCore();
  expect(files["assistant/agent/pipelines.yaml"]).toMatch(/- spoken_style\n +- base_input/);
  expect(files["assistant/packages.yaml"]).toContain("mode: summary");
  expect(files["voice_summarizer/agent.yaml"]).toContain("id: voice_summarizer");
  await expect(form.getByText("Installed", { exact: true })).toBeVisible();
});

test("an installed package is reconfigured, updated, found to drift and uninstalled", async ({ studio, page }) => {
  const { field, lane, diffOf, apply, exportedCore } = packagesOf(studio);
  const card = studio.region("Installed packages").getByRole("group", { name: "/voice_reply" });
  const dialog = page.getByRole("dialog");
  await studio.open(VOICE);
  await field("Speech API key").fill("hunter2");
  await apply();
  await studio.saved();
  await page.reload();
  await studio.saved();

  await studio.open("agents/assistant/agent.yaml");
  await card.getByRole("button", { name: "Reconfigure" }).click();
  await expect(field("Speech API key")).toHaveAttribute("placeholder", "Kept as installed");
  await field("Voice").fill("tide");
  await expect(await diffOf("assistant/agent/lib/speech/config.yaml")).toContainText("voice: tide");
  await apply("Reconfigure");
  expect((await exportedCore(/keep/i))["assistant/agent/lib/speech/config.yaml"]).toMatch(
    /voice: tide[^]*api_key: hunter2/,
  );

  await studio.open("repository/input/spoken_style/module.py");
  await studio.setText("# newer\n");
  await studio.open("agents/assistant/agent.yaml");
  await card.getByRole("button", { name: "Update" }).click();
  await expect(await diffOf("assistant/agent/input/spoken_style/module.py")).toContainText("# newer");
  await dialog.getByRole("button", { name: "Update" }).click();
  await expect(card).not.toContainText("Source changed");

  await studio.open("agents/assistant/agent/input/spoken_style/module.py");
  await studio.setText("# mine\n");
  await expect(card).toContainText("edited agents/assistant/agent/input/spoken_style/module.py");
  await studio.open("agents/assistant/agent.yaml");
  await card.getByRole("button", { name: "Uninstall" }).click();
  await expect(dialog).toContainText("has changed since");
  await expect(dialog.getByRole("button", { name: "Uninstall" })).toBeDisabled();
  await dialog.getByRole("switch").check();
  await expect(lane("input serial after")).toHaveText(["base_input"]);
  await dialog.getByRole("button", { name: "Uninstall" }).click();
  await expect(studio.region("Installed packages")).toContainText("Nothing is installed");
});

test("an author makes a repository, a recipe and a slot, and moves the slot in the lanes", async ({ studio, page }) => {
  const { form, lane, apply } = packagesOf(studio);
  const create = async (what, name) => {
    await studio.command(`New ${what}`);
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  };
  await create("repository", "mine");
  await expect(studio.region("Catalog")).toContainText("No packages yet");
  await create("recipe", "polite");
  await expect(form).toContainText("asks no questions");
  await create("component", "greet");
  await expect(lane("input serial after")).toHaveText(["base_input", "greet"]);

  await lane("input serial after")
    .last()
    .dragTo(lane("input serial after").first(), { targetPosition: { x: 4, y: 8 } });
  await expect(lane("input serial after")).toHaveText(["greet", "base_input"]);
  expect(await studio.text()).toMatch(/group: serial\n +before: base_input\n/);
  await studio.button("Move greet").press("Enter");
  await page.getByRole("menuitem", { name: "At the end of parallel" }).click();
  await expect(lane("input parallel after")).toHaveText(["greet"]);
  expect(await studio.text()).toMatch(/group: parallel\n +append: true\n/);

  await create("core", "second");
  await expect(form.getByLabel("Core")).toHaveValue("agents/second");
  await apply();
  await studio.button("Packages").click();
  await expect(page.getByRole("list", { name: "Cores" }).getByRole("button", { name: "second" })).toContainText(
    "polite",
  );
});

test("with no core, a recipe is tried on a scratch one until a core is created", async ({ studio, page }) => {
  const { form, field, lane, apply } = packagesOf(studio);
  await page.getByLabel("Import folder").setInputFiles("fixtures/starter/repository");
  await studio.region("Catalog").getByRole("searchbox").fill("ALOUD summary");
  await expect(studio.region("Catalog").getByRole("button")).toHaveText([/Voice reply/]);
  await studio.region("Catalog").getByRole("searchbox").fill("");
  await studio.region("Catalog").getByLabel("Tag").selectOption("memory");
  await studio.region("Catalog").getByRole("button").click();
  await expect(lane("bootstrap serial after")).toHaveText(["team_notes"]);
  await expect(form.getByRole("button", { name: "Install" })).toBeDisabled();
  await field("Notes file").fill("mine.md");
  await form.getByRole("button", { name: "Create a core" }).click();
  await expect(page.getByRole("dialog")).toContainText("will move into repository/");
  await page.getByRole("textbox", { name: "Name" }).fill("helper");
  await page.keyboard.press("Enter");
  await apply();
  await expect(field("Notes file")).toHaveValue("mine.md");
});

const RIVAL = `schema_version: 1
id: rival
options:
  - { id: size, type: choice, prompt: Size, default: small, choices: [small, large] }
  - { id: loud, type: bool, prompt: Loud, default: false }
components:
  - { id: notes, kind: lib, source: speech, target: agent/skills/note_taking, when: { size: large, loud: true } }
  - { id: never, kind: tool, source: speak, when: { loud: "sometimes" } }
`;

test("the matrix finds the combination that fails, and a repository shows who competes", async ({ studio }) => {
  const { changes, field, row, apply } = packagesOf(studio);
  await studio.open("repository/packages/team_notes.yaml");
  await apply();
  await studio.create("repository/packages/rival.yaml", RIVAL);
  await studio.showView("Matrix");
  const matrix = studio.region("Option matrix");
  await expect(matrix).toContainText("4 combinations");
  await expect(matrix).toContainText('No answers install the component "never"');
  await matrix.getByRole("switch", { name: "Only failing" }).check();
  await expect(matrix.getByRole("row")).toHaveCount(2);
  await matrix.getByRole("row", { name: "large true" }).click();
  await expect(field("large")).toBeChecked();
  await expect(field("Loud")).toBeChecked();

  const more = Array.from({ length: 11 }, (_, n) => `  - { id: flag${n}, type: bool, default: true }\n`).join("");
  await studio.setText(RIVAL.replace("components:", `${more}components:`));
  await matrix.getByRole("button", { name: "Try the combinations" }).click();
  await expect(matrix).toContainText("Pairwise");

  await studio.showView("Changes");
  await expect(changes).toContainText('Uninstall "team_notes" first.');
  await studio.open("repository/repository.yaml");
  const rivalry = row("Packages that cannot be installed together", "agent/skills/note_taking");
  await expect(rivalry.getByRole("button")).toHaveText(["rival", "team_notes"]);
});

test("a diff opens at its first change, in sight", async ({ studio, page }) => {
  const pipelines = "agents/assistant/agent/pipelines.yaml";
  await studio.open(pipelines);
  await studio.setText("# A note.\n".repeat(40) + (await studio.text()));
  await studio.open(VOICE);
  await expect(page.locator(".monaco-diff-editor .editor.modified").getByText("spoken_style")).toBeInViewport();
});
