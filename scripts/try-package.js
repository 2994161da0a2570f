// Installs the package outside the checkout, from a tarball and from a git URL, and uses it as the manual says.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "drydock-package-"));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

async function tryCommand(project) {
  const drydock = join(project, "node_modules/.bin/drydock");
  cpSync("fixtures/starter", join(project, "agent"), { recursive: true });
  assert.equal(JSON.parse(run(project, drydock, "check", "agent", "--strict", "--json")).documents.length, 6);

  const server = spawn(drydock, ["serve", "--port", "0"], { cwd: project });
  try {
    const [line] = await once(server.stdout, "data");
    const page = await fetch(/http\S+/.exec(String(line))[0]);
    assert.match(await page.text(), /<title>Drydock/);
  } finally {
    server.kill();
  }
}

/** The manual's example is type-checked against the installed declarations, and run. */
function tryLibrary(project) {
  const [, source, printed] = /```ts\n(.*?)```\s*```text\n(.*?)```/s.exec(readFileSync("docs/library.md", "utf8"));
  writeFileSync(join(project, "example.mts"), source);
  run(
    project,
    resolve("node_modules/.bin/tsc"),
    "example.mts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
  );
  assert.equal(run(project, process.execPath, "example.mjs"), printed);
}

async function tryInstalling(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", "--no-fund", source);
  assert.deepEqual(
    readdirSync(join(project, "node_modules")).filter((each) => !each.startsWith(".")),
    ["drydock-studio"],
  );
  await tryCommand(project);
  tryLibrary(project);
  console.log(`The package works when installed from a ${name}.`);
}

try {
  const tarball = run(".", "npm", "pack", "--silent", "--pack-destination", scratch).trim().split("\n").at(-1);
  await tryInstalling("tarball", join(scratch, tarball));
  await tryInstalling("repository", `git+${pathToFileURL(".").href}#${run(".", "git", "rev-parse", "HEAD").trim()}`);
} finally {
  rmSync(scratch, { recursive: true });
}
