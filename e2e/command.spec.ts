import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

const DRYDOCK = resolve("dist/cli/drydock.js");
const VARIABLES = { PATH: process.env.PATH, OPENAI_API_KEY: "sk-MARK", HELPDESK_URL: "https://helpdesk.example/MARK" };

/** A shell in a copy of the starter, beside another copy named `earlier`. */
function starterShell() {
  const [folder, earlier] = ["agent", "earlier"].map((name) => test.info().outputPath(name));
  for (const copy of [folder, earlier]) cpSync("fixtures/starter", copy, { recursive: true });
  const shell = (line: string) =>
    spawnSync("sh", ["-c", `drydock() { "$NODE" "$DRYDOCK" "$@"; }; ${line}`], {
      cwd: folder,
      encoding: "utf8",
      env: { ...VARIABLES, NODE: process.execPath, DRYDOCK },
    });
  const replace = (path: string, from: string, to: string) =>
    writeFileSync(join(folder, path), readFileSync(join(folder, path), "utf8").replace(from, to));
  return { shell, replace, folder };
}

function expectToRun(lines: string[]) {
  const { shell } = starterShell();
  for (const line of lines) {
    const { status, stdout, stderr } = shell(line);
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    expect(stdout).not.toContain("MARK");
  }
}

for (const page of [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
]) {
  const blocks = readFileSync(page, "utf8").match(/```sh\n.*?```/gs) ?? [];
  const lines = blocks.flatMap((block) => block.replaceAll("\\\n", "").match(/^drydock .*/gm) ?? []);
  if (lines.length > 0) test(`the commands of ${page} run`, () => expectToRun(lines));
}

test("each subcommand's help has an example that runs", () => {
  const packages = ["list", "matrix", "install", "reconfigure", "update", "uninstall"].map((name) => `package ${name}`);
  const examples = ["serve", "check", "diff", "deploy", "release", "spec", "schema", ...packages].map((subcommand) => {
    const { stdout } = spawnSync(process.execPath, [DRYDOCK, ...subcommand.split(" "), "--help"], { encoding: "utf8" });
    expect(stdout).toContain(`Example:\n  drydock ${subcommand}`);
    return stdout.trim().split("\n").at(-1)!;
  });
  expectToRun(examples.slice(1));
});

test("a wrong call exits 2 and suggests what was meant", () => {
  const { shell } = starterShell();
  expect(shell("drydock check --strct")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean --strict?"),
  });
  expect(shell("drydock chek")).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean check?") });
});

test("check tells CI the file and line of a fault, and a name cannot start another workflow command", () => {
  const { shell, replace, folder } = starterShell();
  replace("deploy.yaml", "provider: openai", "provider: opnai");
  const { status, stdout } = shell("drydock check --format sarif");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).runs[0].results).toMatchObject([
    {
      ruleId: "deploy.unknown-dependency",
      level: "error",
      locations: [
        { physicalLocation: { artifactLocation: { uri: "deploy.yaml" }, region: { startLine: 24, startColumn: 17 } } },
      ],
    },
  ]);
  mkdirSync(join(folder, "a,b\n::add-mask::x"));
  writeFileSync(join(folder, "a,b\n::add-mask::x/deploy.yaml"), "{}");
  expect(shell("drydock check --format github").stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/^::error file=a%2Cb%0A%3A%3Aadd-mask%3A%3Ax\/deploy\.yaml,title=/),
    expect.stringMatching(/^::error file=deploy\.yaml,line=24,col=17,title=deploy\.unknown-dependency::No resource/),
  ]);
});

test("diff tells two folders apart by meaning", () => {
  const { shell, replace } = starterShell();
  expect(shell("drydock diff ../earlier .").stdout).toBe("No differences.\n");
  replace("prod.yaml", "pool_size: 8", "pool_size: 16");
  expect(shell("drydock diff ../earlier .").stdout).toContain("resources.scripts.pool_size: 8 ⇒ 16");
  expect(shell("drydock diff nowhere .").status).toBe(1);
});

test("credentials that no schema marks are hidden from people, and from a diff", () => {
  const { shell, folder } = starterShell();
  const deployment = `version: v1
resources:
  llm: {kind: inference.Provider, impl: openai, settings: {id: a, profiles: [{secrets: {api_key: "\${env:OPENAI_API_KEY}"}}]}}
  mcp:
    kind: tool.Source
    impl: mcp
    settings:
      servers:
        - {name: a, transport: http, url: "https://me:MARK@a.example", headers: {Authorization: Bearer MARK}}
        - {name: b, transport: stdio, command: serve, args: [--token, MARK], env: {API_TOKEN: MARK}}
agents:
  far:
    card: {name: Far}
    engine: {kind: agent.Engine, impl: a2a, settings: {url: "https://b.example", auth: {scheme: custom, header: X-Pass, value: MARK}}}
`;
  writeFileSync(join(folder, "one.yaml"), deployment);
  writeFileSync(join(folder, "two.yaml"), deployment.replaceAll("MARK", "MARK2"));
  writeFileSync(
    join(folder, "bot.yaml"),
    "version: 1\nprovider: {name: openai, model: m, base_url: 'https://a.example?key=MARK'}",
  );
  for (const line of ["deploy one.yaml --reveal-env", "diff one.yaml two.yaml", "spec bot.yaml"]) {
    expect(shell(`drydock ${line}`), line).toMatchObject({ status: 0, stdout: expect.not.stringContaining("MARK") });
  }
  expect(shell("drydock deploy one.yaml").stdout).toContain("api_key: <env:OPENAI_API_KEY>");
  expect(shell("drydock check --optoin=key=MARK").stderr).toContain("unknown option '--optoin'");
});

test("a huge file, an overlong name and a reader that leaves early each get a verdict and no stack trace", () => {
  const { shell, folder } = starterShell();
  const layer = (name: string, settings: string) =>
    writeFileSync(join(folder, name), `version: v1\nresources: {a: {kind: k, settings: ${settings}}}`);
  layer("long.txt", `{file: ${"x".repeat(300)}}`);
  layer("wide.txt", `{a: ${"x".repeat(300_000)}}`);
  writeFileSync(join(folder, "dump.json"), "");
  truncateSync(join(folder, "dump.json"), 3 * 2 ** 30);
  expect(shell("drydock check")).toMatchObject({ status: 0, stderr: "" });
  expect(shell("drydock deploy dump.json").stdout).toContain("file.too-large");
  expect(shell("drydock diff ../earlier .")).toMatchObject({ status: 1, stdout: expect.stringContaining("file.io") });
  expect(shell("drydock deploy long.txt").stdout).toContain("deploy.missing-file");
  expect(shell("drydock deploy wide.txt --json | true").stderr).toBe("");
  rmSync(join(folder, "dump.json"));
});
