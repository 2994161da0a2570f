import { downloaded, importZip, zipOf } from "./support/files.ts";
import { expect, test } from "./support/studio.ts";

const MARKUP = "<img src=x id=planted>";

const DEPLOYMENT = `version: v1
resources:
  "${MARKUP}": {kind: secret.Store, impl: env}
  user:
    kind: inference.Assembly
    impl: unified
    deps:
      provider: "${MARKUP}![a](x)"
`;

test("markup in names stays text in the page, in hovers, and in exported SVG and Mermaid", async ({ studio, page }) => {
  await importZip(studio, MARKUP, zipOf({ "deploy.yaml": DEPLOYMENT, [`${MARKUP}.txt`]: "" }));
  const graph = studio.region("Dependency graph");
  await expect(page.getByRole("tree")).toContainText(MARKUP);
  await expect(studio.region("Problems")).toContainText(MARKUP);
  await expect(async () => {
    await page.mouse.move(0, 0);
    await studio.editor.locator(".view-line").getByText("![a]").hover();
    await expect(page.locator(".monaco-hover").filter({ hasText: MARKUP })).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 30_000 });
  await expect(page.locator('#planted, img[src="x"]')).toHaveCount(0);

  for (const [format, escaped] of Object.entries({ "As SVG": "&lt;img", "As Mermaid": "#60;img" })) {
    await graph.getByRole("button", { name: "Save the graph" }).click();
    const text = String(await downloaded(studio, () => page.getByRole("menuitem", { name: format }).click()));
    expect(text).toContain(escaped);
    expect(text).not.toContain("<img");
  }
});
