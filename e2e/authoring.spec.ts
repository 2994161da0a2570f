import type { Locator } from "@playwright/test";
import { importZip, pickFile, zipOf } from "./support/files.ts";
import { GraphPane } from "./support/graph.ts";
import { expect, type Studio, test } from "./support/studio.ts";

const EXAMPLE = `version: v1
resources:
  events:
    kind: event.Bus
    impl: memory
  provider:
    kind: inference.Provider
    impl: openai
    settings:
      id: deepseek
      profiles:
        - secrets:
            api_key: \${env:DEEPSEEK_API_KEY}
  infer:
    kind: inference.Assembly
    impl: unified
    deps:
      provider: provider
agents:
  assistant:
    card:
      name: Assistant
    engine:
      kind: agent.Engine
      impl: graph
      settings:
        graph:
          file: graphs/assistant.yaml
      deps:
        inference: infer
runtime:
  event_bus: events
  sessions:
    idle_timeout: 10m
`;

const HANDWRITTEN = `# Ours.
version: 'v1'

resources:
  first:   {kind: inference.Provider, impl: "openai", settings: {id: a}} # cheap

  second:
    kind: inference.Provider   # dear
    impl: 'azure'
    settings: {id: b}

  infer:
    kind: inference.Assembly
    impl: unified
    deps:
      provider: first # for now

  bus: {kind: event.Bus, impl: memory}
`;

async function startEmpty(studio: Studio) {
  const graph = new GraphPane(studio);
  await studio.command("New workspace");
  await graph.answer("Name", "Fresh");
  await expect(studio.button("Workspace: Fresh")).toBeVisible();
  await studio.command("New deployment");
  await graph.answer("Path", "deploy.yaml");
  await expect(graph.region).toContainText("An empty deployment");
  return graph;
}

async function startWith(studio: Studio, text: string) {
  await importZip(studio, "ours", zipOf({ "deploy.yaml": text }));
  return new GraphPane(studio);
}

async function expectExample(graph: GraphPane) {
  await expect(graph.studio.editor).toContainText("idle_timeout: 10m");
  await expect(graph.studio.region("Problems")).toContainText(/^Problems\s*1 note.*blank model name/);
  const files = await graph.files();
  expect(files["deploy.yaml"]).toBe(EXAMPLE);
  expect(files["graphs/assistant.yaml"]).toContain("provider: deepseek");
}

test("a whole deployment is built from an empty workspace by gestures", async ({ studio, page }) => {
  const graph = await startEmpty(studio);
  await graph.add("event.Bus/memory", "events");
  await graph.add("inference.Provider/openai", "provider");
  await graph.fill("id", "deepseek");
  await graph.fill("api_key", "${env:DEEPSEEK_API_KEY}");
  await graph.add("agent.Engine/graph", "assistant");

  await graph.drag("Connect inference");
  await graph.answer("Name", "infer");
  await graph.drag("Connect provider", graph.node("provider"), async () => {
    await expect(graph.node("provider")).toHaveAttribute("data-emphasis", "needed");
    await expect(graph.node("events")).toHaveAttribute("data-emphasis", "dimmed");
  });
  await expect(graph.port("Reconnect provider")).toBeVisible();

  await graph.canvas.click({ position: { x: 5, y: 5 } });
  await studio.button("Choose event_bus").click();
  await graph.pick("events");
  for (const [group, field] of Object.entries({ runtime: "sessions", sessions: "idle_timeout" })) {
    await studio.button(`Add a field to ${group}`).click();
    await page.getByRole("menuitem", { name: field, exact: true }).click();
  }
  await graph.fill("idle_timeout", "10m");
  await expectExample(graph);
});

test("the same deployment is built by keyboard alone", async ({ studio, page }) => {
  const graph = await startEmpty(studio);
  const { keyboard } = page;
  const tabTo = async (target: Locator, key = "Tab") => {
    await target.waitFor();
    for (let stops = 0; stops < 80 && !(await target.evaluate((each) => each === document.activeElement)); stops++) {
      await keyboard.press(key);
      // A menu moves the focus in a timer, and another key before that would overshoot.
      await page.evaluate(() => new Promise((resume) => setTimeout(resume)));
    }
    await expect(target).toBeFocused();
  };
  const press = async (target: Locator, key?: string) => {
    await tabTo(target, key);
    await keyboard.press("Enter");
  };
  const add = async (kind: string, name: string) => {
    await press(studio.button("Add"), "Shift+Tab");
    await graph.pick(kind);
    await graph.answer("Name", name);
    await expect(graph.node(name)).toBeFocused();
  };
  const fill = async (name: string, text: string) => {
    await tabTo(graph.field(name));
    await keyboard.press("Control+a");
    await keyboard.type(`${text}\n`);
  };

  await studio.button("Add").focus();
  await add("event.Bus/memory", "events");
  await add("inference.Provider/openai", "provider");
  await fill("id", "deepseek");
  await fill("api_key", "${env:DEEPSEEK_API_KEY}");
  await add("agent.Engine/graph", "assistant");
  await press(graph.port("Connect inference"));
  await expect(page.getByRole("option", { name: "A new resource" })).toBeVisible();
  await keyboard.press("Enter");
  await graph.answer("Name", "infer");
  await expect(graph.node("infer")).toBeFocused();
  await press(graph.port("Connect provider"));
  await graph.pick("provider");
  await expect(graph.port("Reconnect provider")).toBeFocused();

  await tabTo(graph.node("infer"), "Shift+Tab");
  await keyboard.press("Escape");
  await press(studio.button("Choose event_bus"));
  await graph.pick("events");
  for (const [group, field] of Object.entries({ runtime: "sessions", sessions: "idle_timeout" })) {
    await press(studio.button(`Add a field to ${group}`));
    await tabTo(page.getByRole("menuitem", { name: field, exact: true }), "ArrowDown");
    await keyboard.press("Enter");
    await expect(page.getByRole("menu")).toBeHidden();
  }
  await fill("idle_timeout", "10m");
  await expectExample(graph);
});

test("drawing a dependency adds only its line, and one undo restores every byte", async ({ studio, page }) => {
  const graph = await startWith(studio, HANDWRITTEN);
  await graph.node("infer").click();
  expect((await graph.files())["deploy.yaml"]).toBe(HANDWRITTEN);
  await graph.drag("Connect another provider", graph.node("bus"));
  await expect(page.getByRole("alert").filter({ hasText: "does not fit" })).toBeVisible();
  await graph.drag("Connect another provider", graph.node("second"));
  await expect(graph.port("Reconnect provider.second")).toBeVisible();
  expect((await graph.files())["deploy.yaml"]).toBe(
    HANDWRITTEN.replace("# for now\n", "$&      provider.second: second\n"),
  );
  await page.keyboard.press("Control+z");
  await expect(graph.port("Reconnect provider.second")).toBeHidden();
  expect((await graph.files())["deploy.yaml"]).toBe(HANDWRITTEN);
});

test("a file with CRLF gets new lines with CRLF", async ({ studio }) => {
  const text = HANDWRITTEN.replaceAll("\n", "\r\n");
  const graph = await startWith(studio, text);
  await graph.add("agent.ScriptRuntime/lua", "lua");
  expect((await graph.files())["deploy.yaml"]).toMatch(
    new RegExp(`^[^]{${text.length}}(\r\n)?  lua:\r\n    kind: agent.ScriptRuntime\r\n    impl: lua\r\n$`),
  );
});

test("the inspector follows the text, and both changes stay", async ({ studio }) => {
  const graph = await startWith(studio, HANDWRITTEN);
  await graph.node("second").dblclick();
  await expect(graph.field("impl")).toHaveValue("azure");
  await studio.replace("azure", "kimi");
  await expect(graph.field("impl")).toHaveValue("kimi");
  await graph.fill("id", "no");
  await expect(studio.editor).toContainText('{id: "no"}');
  expect(await studio.text()).toBe(HANDWRITTEN.replace("azure", "kimi").replace("{id: b}", '{id: "no"}'));
});

test("a cycle is refused with its path", async ({ studio, page }) => {
  const graph = await startWith(
    studio,
    "version: v1\nresources:\n  a: {kind: app.A, deps: {next: b}}\n  b: {kind: app.A, deps: {next: c}}\n  c: {kind: app.A}\n",
  );
  await graph.node("b").click();
  await graph.drag("Reconnect next", graph.node("a"), () =>
    expect(graph.node("a")).toHaveAttribute("data-emphasis", "dimmed"),
  );
  await expect(page.getByRole("log", { name: "Notices" })).toContainText("cycle: b → a → b");
});

test("resources are renamed, duplicated, disconnected and deleted across layers", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  await studio.open("prod.yaml");
  await graph.node("scripts").click();
  await studio.button("Rename").waitFor();
  await page.keyboard.press("F2");
  await graph.answer("Name", "runner");
  await expect(graph.node("runner")).toBeFocused();
  await studio.button("Duplicate").click();
  await expect(graph.node("runner-2")).toBeFocused();

  await graph.node("runner").click();
  await studio.button("Delete").click();
  await expect(page.getByRole("list", { name: "What refers to it" })).toContainText(
    "agents.support.engine.deps.script_runtime",
  );
  await studio.button("Delete and disconnect").click();
  await expect(graph.node("runner")).toBeHidden();
  await graph.node("checkpoints").click();
  await graph.port("Edge to files, workspace").press("Enter");
  await studio.button("Disconnect").waitFor();
  await page.keyboard.press("Delete");
  await expect(graph.port("Connect workspace")).toBeVisible();

  const files = await graph.files();
  expect(files["deploy.yaml"]).not.toMatch(/runner|scripts|script_runtime/);
  expect(files["prod.yaml"]).not.toMatch(/runner:|scripts/);
  expect(files["prod.yaml"]).toMatch(/runner-2:[^]*pool_size: 8/);
});

test("the chosen layer gets only the override, and its siblings stay", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  const before = await graph.files();
  await graph.region.getByLabel("Stack", { exact: true }).selectOption("prod");
  await graph.region.getByLabel("Layer that receives edits").selectOption("prod.yaml");
  await graph.node("support").click();
  await studio.button("Inspector").click();
  await graph.fill("name", "Help desk");
  await studio.button("Add a hook").click();
  await graph.pick("hook.commit/memory.turn");
  await expect(graph.port("Connect memory.turn: memory")).toBeVisible();

  const after = await graph.files();
  expect(after["deploy.yaml"]).toBe(before["deploy.yaml"]);
  expect(after["prod.yaml"]!.slice(before["prod.yaml"]!.length).trim()).toBe(
    "agents:\n  support:\n    card:\n      name: Help desk\n    commit:\n      - type: memory.turn",
  );
  await studio.showView("Layers");
  await expect(page.getByRole("button", { name: "card.description: Answers customers" })).toBeVisible();
});

test("an agent's graph gets nodes, edges, conditions and another entry", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  await studio.open("graphs/support.yaml");
  await graph.node("hand_over").click();
  await graph.drag("Add an edge");
  await graph.pick("tool");
  await graph.answer("Name", "file_ticket");
  await expect(graph.node("file_ticket")).toBeFocused();
  await graph.drag("Add an edge", graph.node("end"));
  await graph.fill("condition", "filed == true");
  await expect(graph.canvas).toContainText("filed == true");
  await graph.drag("Reconnect the edge", graph.node("answer"));
  await expect(graph.port("Edge to answer, filed == true")).toBeVisible();

  await graph.node("hand_over").click();
  await studio.button("Make it the entry").click();
  await expect(graph.node("hand_over")).toContainText("entry");
  await graph.node("triage").click();
  await studio.button("Make it the entry").waitFor();
  await page.keyboard.press("Delete");
  await expect(graph.node("triage")).toBeHidden();
  await expect(studio.region("Problems")).toContainText("None");
  expect(await studio.text()).toMatch(
    /entry: hand_over[^]*from: file_ticket,?\s+to: answer,?\s+condition: filed == true/,
  );
});

test("a reload asks first while a field is typed in, and the text is written meanwhile", async ({ studio, page }) => {
  const graph = await startWith(studio, HANDWRITTEN);
  await graph.node("second").dblclick();
  await graph.field("id").fill("typed");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.evaluate(() => location.reload());
  await asked;
  await expect(studio.editor).toContainText("{id: typed}");
});

test("undo and redo of typing and of a gesture restore mixed line ends", async ({ studio, page }) => {
  const text = HANDWRITTEN.replace("Ours.\n", "Ours.\r\n").replace("cheap\n", "cheap\r\n");
  const graph = await startWith(studio, text);
  const press = async (...keys: string[]) => {
    await studio.open("deploy.yaml");
    for (const key of keys) await page.keyboard.press(key);
  };
  const saved = async () => (await graph.files())["deploy.yaml"];
  await graph.add("agent.ScriptRuntime/lua", "lua");
  const added = await saved();
  await press("Control+a", "Delete", "Control+z");
  expect(await saved()).toBe(added);
  await press("Control+z");
  await expect(graph.node("lua")).toBeHidden();
  expect(await saved()).toBe(text);
  await press("Control+Shift+z");
  await expect(graph.node("lua")).toBeVisible();
  expect(await saved()).toBe(added);
});

test("typing follows the line ends of a file that replaced the open one", async ({ studio, page }) => {
  const windows = HANDWRITTEN.replaceAll("\n", "\r\n");
  const graph = await startWith(studio, windows);
  await studio.open("deploy.yaml");
  await pickFile(studio, "deploy.yaml", "version: v1\nresources: {}\n");
  await page.getByRole("dialog").getByRole("button", { name: "Replace" }).click();
  await expect(studio.editor).toContainText("resources: {}");
  await studio.open("deploy.yaml");
  await page.keyboard.press("Control+End");
  await page.keyboard.press("Enter");
  expect((await graph.files())["deploy.yaml"]).toBe("version: v1\nresources: {}\n\n");
  await studio.open("deploy.yaml");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(studio.editor).toContainText("Ours");
  expect((await graph.files())["deploy.yaml"]).toBe(windows);
});
