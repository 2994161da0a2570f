import { filesIn } from "../src/engine/testing/disk.ts";
import { decodeLink } from "../src/exchange/link/link.ts";
import {
  chooseFromMenu,
  downloaded,
  elsewhere,
  exported,
  importZip,
  install,
  shareLink,
  STARTER,
  textsIn,
  zipOf,
} from "./support/files.ts";
import { expect, test } from "./support/studio.ts";

const MARK = "MARKED";

const GREETER = `schema_version: 1
id: greeter
options:
  - {id: greeting, prompt: Greeting, secret: true}
  - {id: spare, prompt: Spare, type: secret, default: ${MARK}-default}
components:
  - {id: lib, kind: lib, source: speech, config: {opening: "Say \${options.greeting} twice", other: "\${env:KEY}"}}
`;

const DEPLOYMENT = `version: v1
resources:
  vault: {kind: secret.Store, impl: file, settings: {base: vault}}
  openai:
    kind: inference.Provider
    impl: openai
    settings: {id: openai, profiles: [{secrets: {api_key: ${MARK}-field}}]}
`;

const PLANTED = {
  "repository/packages/greeter.yaml": GREETER,
  "other/deploy.yaml": DEPLOYMENT,
  "other/vault/openai": `${MARK}-store`,
  "settings.json": `{"access_token": "${MARK}-key", "url": "https://me:${MARK}-url@example.invalid/"}`,
  "broken/deploy.yaml": `version: v1\npassword: "${MARK}-broken\nresources: [\n`,
  ".env": `KEY=${MARK}-env`,
  ".git/config": `${MARK}-git`,
  "tls.pem": `-----BEGIN PRIVATE KEY-----\n${MARK}\n-----END PRIVATE KEY-----\n`,
};

test("a secret planted by every route is in no link, message, diff or blanked zip", async ({
  studio,
  page,
  browser,
}) => {
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  await importZip(studio, "planted", zipOf({ ...filesIn(STARTER), ...PLANTED }));
  await install(studio, "repository/packages/greeter.yaml", { Greeting: `${MARK}-answer` });
  await studio.open("repository/packages/voice_reply.yaml");
  await studio.region("Package options").getByLabel("Speech API key", { exact: true }).fill(`${MARK}-uninstalled`);
  await expect(studio.region("Problems")).toContainText("broken/deploy.yaml");
  await expect(page.locator("body")).not.toContainText(MARK);

  await studio.button("History").click();
  await page.getByRole("button", { name: /^Before.*greeter/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "speech/config.yaml" }).click();
  await expect(page.getByRole("dialog")).toContainText("••••");
  await expect(page.locator("body")).not.toContainText(MARK);
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();

  const link = await shareLink(studio);
  for (const file of [...Object.keys(PLANTED), "speech/config.yaml"])
    await expect(page.getByRole("list", { name: "Secrets" })).toContainText(file.replace(".git/config", ".git"));
  await expect(page.locator("body")).not.toContainText(MARK);
  await page.keyboard.press("Escape");
  const { tree, state } = decodeLink(new URL(link).hash);
  expect(JSON.stringify([state, tree.walk().map(([path]) => tree.text(path))])).not.toContain(MARK);
  expect(tree.text("agents/assistant/agent/lib/speech/config.yaml")).toContain("${env:KEY}");

  const other = await elsewhere(browser);
  await other.visit(link);
  await expect(other.region("Problems")).toContainText("broken/deploy.yaml");
  await expect(other.region("Problems")).not.toContainText("package.drift");

  await chooseFromMenu(studio, "Export", "Core as zip");
  await expect(page.getByRole("dialog")).toContainText("agents/assistant/agent/lib/speech/config.yaml");
  const kept = textsIn(await downloaded(studio, () => studio.button("Keep secrets").click()));
  expect(kept["assistant/agent/lib/speech/config.yaml"]).toContain(`Say ${MARK}-answer twice`);
  expect(kept["assistant/packages.yaml"]).not.toContain(MARK);
  const blanked = textsIn(await exported(studio, "Workspace as zip", "Blank secrets"));
  expect(JSON.stringify([blanked, logged, await page.evaluate(() => JSON.stringify(localStorage))])).not.toContain(
    MARK,
  );

  // Imported without its recipe, the core still gives nothing away.
  await importZip(studio, "bare", zipOf({ ...kept, "README.md": "" }));
  const bare = decodeLink(new URL(await shareLink(studio)).hash).tree;
  expect(bare.text("assistant/agent/lib/speech/config.yaml")).not.toContain(MARK);
});
