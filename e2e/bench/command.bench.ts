import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { deployment, many, starter, type Texts, withFiles, withRecipes } from "./inputs.ts";
import { interleaved, record, timed } from "./results.ts";

const CORE = "--agents agents --core assistant";

function onDisk(name: string, texts: Texts) {
  const folder = test.info().outputPath(name);
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function running(cwd: string, ...args: string[]) {
  const env = { OPENAI_API_KEY: "x", HELPDESK_URL: "https://helpdesk.example" };
  return () => timed(() => expect(spawnSync(process.execPath, args, { cwd, env, stdio: "ignore" }).status).toBe(0));
}

test("whole processes", async () => {
  const folders = {
    starter: onDisk("starter", starter()),
    [many(20, "recipes")]: onDisk("some-recipes", withRecipes(20)),
    [many(1000, "recipes")]: onDisk("recipes", withRecipes(1000)),
    [many(1000, "resources")]: onDisk("some-resources", deployment(1000, "chained")),
    [many(10_000, "resources")]: onDisk("resources", deployment(10_000, "chained")),
    [many(20_000, "files")]: onDisk("files", withFiles(20_000)),
  };
  const calls = [
    ["package list", "--repo kit=repository", "20 recipes", "1,000 recipes"],
    ["package install", `voice_reply --repo kit=repository ${CORE} --preview`, "starter", "1,000 recipes"],
    ["package matrix", "voice_reply --repo kit=repository", "starter"],
    ["deploy", "deploy.yaml --json", "starter", "1,000 resources", "10,000 resources"],
    ["release", ".a3s/asset.acl", "starter"],
    ["spec", "support/agent.yaml --allow-env OPENAI_API_KEY", "starter"],
    ["check", ".", "starter", "10,000 resources", "20,000 files"],
    ["diff", "../some-resources .", "starter", "10,000 resources"],
  ];
  for (const [subcommand, rest, ...inputs] of calls) {
    for (const input of inputs) {
      const call = running(folders[input], resolve("dist/cli/drydock.js"), ...`${subcommand} ${rest}`.split(" "));
      const [ours, idle] = await interleaved(5, call, running(".", "-e", "0"));
      record(`\`drydock ${subcommand}\``, input, ours, { name: "`node -e 0`", samples: idle });
    }
  }
});
