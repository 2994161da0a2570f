import { AxeBuilder } from "@axe-core/playwright";
import { chooseFromMenu, downloaded, importZip, zipOf } from "./support/files.ts";
import { GraphPane } from "./support/graph.ts";
import { expect, test } from "./support/studio.ts";

test("the graph shows resources, agents, labelled edges and the build order, and marks faults", async ({
  studio,
  page,
}) => {
  const graph = new GraphPane(studio);
  await expect(graph.node("support")).toBeVisible();
  await expect(graph.canvas.locator("text", { hasText: /^script_runtime$/ })).toBeVisible();
  await expect(graph.canvas.locator('[data-style="implied"]')).toHaveCount(1);
  await expect(page.getByRole("list", { name: "Build order" }).getByRole("button")).toHaveText(
    "secrets events files checkpoints helpdesk openai models scripts tools".split(" "),
  );

  await studio.replace("provider: openai", "provider: opnai");
  await expect(graph.node("opnai")).toHaveAttribute("data-category", "missing");
  await expect(graph.canvas.locator('[data-edge][data-tone="error"]')).toHaveCount(1);
  await expect(graph.node("models")).toHaveAttribute("data-fault", "error");
  await expect(studio.editor.locator(".squiggly-error")).toHaveCount(1);
  await page.keyboard.press("Control+End");
  await studio.region("Problems").getByText('Did you mean "openai"?').click();
  await expect(studio.editor.getByRole("textbox", { name: "Editor for" })).toBeFocused();
  await page.keyboard.insertText("models");
  await expect(graph.canvas.locator('[data-style="conflict"]')).toHaveCount(1);
  await studio.showView("Order");
  await expect(studio.region("Order")).toContainText("A cycle keeps 1 resource from being built");
});

test("cursor, graph and order select together, and an agent opens its own graph", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  await studio.select("impl: unified");
  await page.keyboard.press("End");
  await expect(graph.node("models")).toHaveAttribute("aria-pressed", "true");
  await expect(graph.node("secrets")).toHaveAttribute("data-emphasis", "needed");
  await expect(graph.node("support")).toHaveAttribute("data-emphasis", "needing");
  await expect(graph.node("files")).toHaveAttribute("data-emphasis", "dimmed");

  await studio.showView("Order");
  const build = page.getByRole("list", { name: "Build", exact: true });
  await expect(build.getByRole("button", { pressed: true })).toContainText("models");
  await expect(page.getByRole("list", { name: "Close" }).getByRole("listitem").first()).toContainText("tools");
  await build.getByRole("button", { name: "Show events in the graph" }).click();
  await expect(graph.node("events")).toHaveAttribute("aria-pressed", "true");

  await graph.region.getByRole("searchbox").fill("supp");
  await page.getByRole("list", { name: "Matches" }).getByRole("button").click();
  await expect(studio.editor).toContainText("Answers customers");
  await graph.node("support").dblclick();
  await expect(graph.node("triage")).toContainText("entry");
  await expect(graph.canvas).toContainText("wants_tool == true");
  await expect(studio.editor).toContainText("entry: triage");
  await studio.button("Resources").click();
  await expect(graph.node("support")).toBeFocused();
  await studio.open("graphs/support.yaml");
  await expect(graph.node("hand_over")).toBeVisible();
});

test("the graph holds still through typing, broken text and a resize", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  await graph.node("files").click();
  await studio.button("Zoom in").click();
  const picture = () =>
    graph.canvas.evaluate((svg) =>
      [...svg.querySelectorAll("[data-scene], [data-node]")].map(
        (each) => each.getAttribute("transform") ?? each.getAttribute("style"),
      ),
    );
  await studio.select("data}");
  await page.keyboard.press("End");
  const before = await picture();

  await page.keyboard.type(": x: y");
  await expect(graph.region).toContainText("Out of date");
  expect(await picture()).toEqual(before);
  for (const _ of ": x: y") await page.keyboard.press("Backspace");
  await page.keyboard.type("/more");
  await expect(graph.region).not.toContainText("Out of date");
  await page.setViewportSize({ width: 1200, height: 800 });
  await expect.poll(async () => (await graph.canvas.boundingBox())!.width).toBeLessThan(650);
  expect(await picture()).toEqual(before);
  await expect(graph.node("files")).toHaveAttribute("aria-pressed", "true");
});

test("a drag and the wheel go on from where the buttons left the graph", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  await studio.open("deploy.yaml");
  await studio.settled();
  const place = async () => (await graph.node("files").boundingBox())!;
  const fitted = await place();
  await studio.button("Zoom in").click();
  const zoomed = await place();
  expect(zoomed.width / fitted.width).toBeCloseTo(1.3, 1);

  const { x, y } = (await graph.canvas.boundingBox())!;
  await page.mouse.move(x + 40, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 34, { steps: 3 });
  await page.mouse.up();
  expect(await place()).toMatchObject({ x: expect.closeTo(zoomed.x + 50), y: expect.closeTo(zoomed.y + 30) });
  await page.mouse.wheel(0, 500);
  await expect.poll(async () => (await place()).width / zoomed.width).toBeCloseTo(0.5, 1);
  await studio.button("Fit to view").click();
  expect(await place()).toEqual(fitted);
});

test("the graph is saved as SVG, PNG and Mermaid", async ({ studio }) => {
  const saved = (item: string) => downloaded(studio, () => chooseFromMenu(studio, "Save the graph", item));
  expect(String(await saved("As SVG"))).toMatch(/^<svg[^]*>helpdesk</);
  expect((await saved("As PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(String(await saved("As Mermaid"))).toContain('n2 -->|"provider"| n1');
});

test("stacks are made, reordered, compared and deleted, and a value says why", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  const layers = studio.region("Layers");
  await studio.create(
    "quiet.yaml",
    "agents:\n  support:\n    policy: {max_revise: 3}\nruntime:\n  sessions: {idle_timeout: 2h}\n",
  );
  await studio.button("Add to a stack").click();
  await graph.pick("prod");
  await studio.showView("Layers");
  const value = (text: string) => layers.getByRole("button", { name: `${text}. Why?` });
  for (const kept of ["idle_timeout: 2h", "resume: true", "event_bus: events", "max_revise: 3", "card.name: Support"])
    await expect(value(kept)).toBeVisible();
  await expect(layers.getByRole("row", { name: "idle_timeout" })).toContainText(/15m.*2h/);
  await value("idle_timeout: 2h").click();
  await expect(layers.getByRole("note")).toContainText(
    /deploy.yaml:\d+15m overridden.*prod.yaml:\d+1h overridden.*quiet.yaml:5/,
  );

  await studio.button("Move quiet.yaml earlier").click();
  await expect(value("idle_timeout: 1h")).toBeVisible();
  await studio.button("New stack").click();
  await graph.answer("Name", "staging");
  await expect(layers.getByLabel("Stack", { exact: true })).toHaveValue("staging");
  await studio.button("Take prod.yaml out of the stack").click();
  await expect(value("idle_timeout: 2h")).toBeVisible();
  await layers.getByLabel("Stack", { exact: true }).selectOption("prod");
  await expect(value("idle_timeout: 1h")).toBeVisible();
  await studio.button("Delete the stack").click();
  await expect(page.getByRole("log", { name: "Notices" })).toContainText("Deleted the stack prod");
  expect((await graph.files())["drydock.yaml"]).toContain(
    "  dev: [deploy.yaml]\n  staging:\n    - deploy.yaml\n    - quiet.yaml\n",
  );
});

test("layers and the embed folder are set up from the screen, and a file is told what it is", async ({ studio }) => {
  const graph = new GraphPane(studio);
  const files = {
    "app/base.yaml":
      "version: v1\nresources:\n  js: {kind: agent.ScriptRuntime, impl: js, settings: {embed: app/js.yaml}}\n",
    "app/js.yaml": "pool_size: 4\n",
    "app/run.yaml": "runtime: {event_bus: bus}\n",
    "app/bus.yaml": "resources:\n  bus: {kind: event.Bus, impl: memory}\n",
    "notes.yaml": "model: small\n",
  };
  await importZip(studio, "app", zipOf(files));
  await studio.showView("Layers");
  for (const layer of ["app/bus.yaml", "app/run.yaml"]) {
    await studio.button("Add a layer").click();
    await graph.pick(layer);
    await expect(studio.button(`Take ${layer} out of the stack`)).toBeVisible();
  }
  await studio.button("Embed folder: not set").click();
  await graph.answer("Folder", ".");
  await expect(studio.region("Problems")).toContainText("None");

  await studio.open("notes.yaml");
  await studio.button("It is an agent spec").click();
  await expect(studio.region("Agent spec")).toBeVisible();
});

test("variables are masked until revealed, and secrets are tried without being shown", async ({ studio, page }) => {
  await studio.replace("transport: http", "transport: http\nheaders: {Authorization: Bearer hunter2}");
  await studio.showView("Environment");
  const view = studio.region("Environment");
  const settings = view.getByRole("list", { name: "Expanded settings" });
  await view.getByRole("switch", { name: "Treat an unset variable as an error" }).check();
  await expect(studio.region("Problems")).toContainText("HELPDESK_URL");
  await view.getByLabel("HELPDESK_URL", { exact: true }).fill("https://desk.test");
  await view.getByLabel("Base folder", { exact: true }).fill("/srv");
  await expect(settings).toContainText("root: /srv/data");
  await expect(settings).toContainText("url: <env:HELPDESK_URL>");

  await studio.button("Try the secrets").click();
  await expect(view.getByRole("table", { name: "Secrets" })).toContainText("not found");
  await view.getByLabel("OPENAI_API_KEY", { exact: true }).fill("sk-unseen");
  await expect(view.getByRole("table", { name: "Secrets" })).toContainText("resolves");
  await view.getByRole("switch", { name: "Reveal values" }).check();
  await settings.getByRole("button", { name: "url: https://desk.test" }).click();
  await expect(view.getByRole("note")).toContainText("${env:HELPDESK_URL}gives https://desk.test");
  await expect(settings).toContainText("Authorization: <secret>");
  await expect(view).not.toContainText(/sk-unseen|hunter2/);
  await expect(view.getByLabel("OPENAI_API_KEY", { exact: true })).toHaveAttribute("type", "password");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/sk-unseen|desk\.test/);
});

test("every view stays usable with 10,000 resources", async ({ studio, page }) => {
  const graph = new GraphPane(studio);
  const pairs = Array.from(
    { length: 5000 },
    (_, n) =>
      `  p${n}: {kind: inference.Provider, impl: openai, settings: {id: p${n}}}\n` +
      `  i${n}: {kind: inference.Assembly, impl: unified, deps: {provider: p${n}}}\n`,
  );
  await importZip(studio, "large", zipOf({ "deploy.yaml": `version: v1\nresources:\n${pairs.join("")}` }));
  await expect(graph.region).toContainText("10,000 nodes in groups");
  await graph.node("inference 1,251–2,500").click();
  await expect(graph.region).toContainText("1,250 of 10,000 nodes in groups");
  await graph.region.getByRole("searchbox").fill("i4321");
  await expect(page.getByRole("list", { name: "Matches" })).toBeVisible();
  await studio.button("All groups").click();
  await expect(page.getByRole("list", { name: "Matches" })).toBeHidden();
  await graph.region.getByRole("searchbox").focus();
  await page.getByRole("list", { name: "Matches" }).getByRole("button", { name: "i4321" }).click();
  await expect(graph.node("p4321")).toHaveAttribute("data-emphasis", "needed");
  await graph.port("Reconnect provider").press("Enter");
  await graph.pick("p1234");
  await expect(graph.node("p1234")).toBeVisible();
  for (const view of ["Order", "Layers", "Environment"]) {
    await studio.showView(view);
    await expect(studio.button("Show more").first()).toBeVisible();
    expect(await studio.region(view).getByRole("listitem").count()).toBeLessThan(500);
    await studio.region(view).getByRole("searchbox").fill("p4999");
    await expect(studio.region(view).getByRole("listitem").filter({ hasText: "p4999" }).first()).toBeVisible();
  }
});

test("the views have no serious fault of accessibility", async ({ studio, page }) => {
  await studio.open("prod.yaml");
  await new GraphPane(studio).node("support").click();
  await studio.button("Inspector").click();
  for (const [view, text] of Object.entries({
    Graph: "Engine",
    Order: "Close",
    Layers: "pool_size",
    Environment: "pool_size",
  })) {
    await studio.showView(view);
    await expect(page.getByRole("tabpanel", { name: view })).toContainText(text);
    const { violations } = await new AxeBuilder({ page }).exclude(".monaco-editor").analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  }
});
