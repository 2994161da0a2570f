import { once } from "node:events";
import { get } from "node:http";
import { exported, importZip, shareLink, textsIn, zipOf } from "./support/files.ts";
import { serveStatically } from "./support/static-host.ts";
import { breakWrites } from "./support/storage.ts";
import { expect, Studio, test } from "./support/studio.ts";

test.use({ serviceWorkers: "allow" });

const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

test("under a sub-path, no request leaves the site, and after one visit it works offline", async ({
  page,
  context,
}) => {
  const host = await serveStatically("/a/b/");
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  const studio = new Studio(page);
  await studio.visit(host.url);
  await controlled(page);
  const { errors, manifest } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: "Drydock", startUrl: host.url, scope: host.url, display: "kStandalone" });

  host.stop();
  await page.reload();
  await studio.saved();
  for (const path of ["repository/packages/voice_reply.yaml", ".a3s/asset.acl", "support/agent.yaml"])
    await studio.open(path);
  await importZip(studio, "offline", zipOf({ "a.txt": "![picture](https://example.invalid/a.png)" }));
  await studio.open("a.txt");
  expect(Object.keys(textsIn(await exported(studio)))).toEqual(["a.txt"]);
  expect(await shareLink(studio)).toContain(`${host.url}#share=`);
  expect(host.missed).toEqual([]);
  expect(requests.length).toBeGreaterThan(10);
  expect(requests.filter((url) => !url.startsWith(host.url) && !/^(blob|data):/.test(url))).toEqual([]);
});

test("a new version never reloads over work that is not stored", async ({ page, context }) => {
  const host = await serveStatically("/");
  const [studio, second] = [new Studio(page), new Studio(await context.newPage())];
  await studio.visit(host.url);
  await controlled(page);
  await studio.create("a.txt", "stored");
  await studio.saved();
  await breakWrites(page, "QuotaExceededError");
  await studio.setText("only in this tab");
  await second.page.goto(host.url);

  host.suffixes.set("sw.js", "\n// the next version");
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect(studio.button("Reload")).toBeDisabled();
  await Promise.all([second.page.waitForEvent("load"), second.button("Reload").click()]);
  await expect(second.button("Take over")).toBeVisible();
  await expect(studio.editor).toContainText("only in this tab");

  await breakWrites(page, undefined);
  await studio.button("Try again").click();
  await Promise.all([page.waitForEvent("load"), studio.button("Reload").click()]);
  await expect(studio.editor).toContainText("only in this tab");
  host.stop();
});

test("drydock serve serves only the site", async () => {
  const { hostname, port } = new URL(process.env.STUDIO_URL!);
  const statusOf = async (path) => (await once(get({ hostname, port, path }), "response"))[0].resume().statusCode;
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf("/index.html")).toBe(200);
  for (const path of ["/package.json", "/../cli/drydock.js", "/%2e%2e/cli/drydock.js", "/..%2f..%2fpackage.json", "/%"])
    expect(await statusOf(path), path).toBe(404);
});
