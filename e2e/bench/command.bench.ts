import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { deployment, services, withKinds } from "./inputs/deployments.ts";
import {
  RELEASE,
  SPEC,
  starter,
  withCapabilities,
  withCombinations,
  withFiles,
  withRecipes,
  withSecrets,
  withSlots,
} from "./inputs/starter.ts";
import { many, onDisk, type Texts } from "./inputs/texts.ts";
import { interleaved, record, timed } from "./results.ts";

const DRYDOCK = resolve("dist/cli/drydock.js");
const REPO = "--repo kit=repository";
const PACKAGE = `voice_reply ${REPO} --agents agents --core assistant`;

/** Makes a process print its peak of resident memory as it ends. Linux only. */
const MEMORY_PROBE = `data:text/javascript,import fs from "node:fs";
  process.on("exit", () => fs.writeSync(2, fs.readFileSync("/proc/self/status")));`;

/** Gives what it wrote to standard error. */
function node(cwd: string, ...args: string[]) {
  const env = { OPENAI_API_KEY: "x", HELPDESK_URL: "https://helpdesk.example" };
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  expect(status, `${args.join(" ")} in ${cwd}`).toBe(0);
  return String(stderr);
}

async function measure(subcommand: string, input: string, folder: string, rest: string[], rounds = 3) {
  const [work, args] = [`\`drydock ${subcommand}\``, [...subcommand.split(" "), ...rest]];
  const [ours, idle] = await interleaved(
    rounds,
    // The round that warms up, and is not counted, takes the memory.
    (round) =>
      timed(() => {
        if (round > 0) return node(folder, DRYDOCK, ...args);
        const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(node(folder, "--import", MEMORY_PROBE, DRYDOCK, ...args))!;
        return record(`memory of ${work}, MB`, input, [Number(kilobytes) / 1024]);
      }),
    () => timed(() => node(".", "-e", "0")),
  );
  record(work, input, ours, { name: "`node -e 0`", samples: idle });
}

type Input = [name: string, texts: () => Texts];

const STARTER: Input = ["starter", starter];

/** An input, and one ten times as large. */
const pair = (count: number, noun: string, make: (count: number) => Texts) =>
  [count, 10 * count].map((size): Input => [many(size, noun), () => make(size)]);

/** `prepare` is a call that comes first, and is not timed. */
type Call = [subcommand: string, rest: string, prepare?: string];

function timeCalls(title: string, inputs: Input[], ...calls: Call[]) {
  test(title, async () => {
    for (const [input, texts] of inputs) {
      const folder = onDisk(input, texts());
      for (const [subcommand, rest, prepare] of calls) {
        if (prepare) node(folder, DRYDOCK, ...prepare.split(" "));
        await measure(subcommand, input, folder, rest.split(" "));
      }
    }
  });
}

const CHAINS = pair(1000, "chained resources", (size) => deployment(size, "chained"));
const FILES = pair(2000, "files", withFiles);
const RECIPES = pair(100, "recipes", withRecipes);
const SLOTS = pair(50, "slots", withSlots);

test("listing a real repository", async () => {
  const real = process.env.BENCH_REPOSITORY;
  const folder = real ? resolve(real) : join(onDisk("generated", withRecipes(20)), "repository");
  const count = readdirSync(join(folder, "packages")).filter((name) => name.endsWith(".yaml")).length;
  await measure("package list", many(count, real ? "real recipes" : "recipes"), folder, ["--repo", "kit=."], 11);
});

timeCalls(
  "repositories",
  RECIPES,
  ["package list", REPO],
  ["package install", `${PACKAGE} --preview`],
  ["package matrix", REPO],
);
timeCalls(
  "installs",
  [STARTER, ...SLOTS],
  ["package install", `${PACKAGE} --preview`],
  ["package reconfigure", `${PACKAGE} --option mode=summary --preview`, `package install ${PACKAGE}`],
  ["package uninstall", `${PACKAGE} --preview`],
);
timeCalls("matrices", [STARTER, ...pair(400, "combinations", withCombinations)], ["package matrix", PACKAGE]);
timeCalls("deployments", [STARTER, ...CHAINS], ["deploy", "deploy.yaml --json"], ["check", "."]);
timeCalls("workspaces", [...FILES, ...pair(50, "deployments", services)], ["check", "."]);
timeCalls("schemas", [STARTER, ...pair(50, "declared kinds", withKinds)], ["schema", "deployment"]);
timeCalls("releases", [STARTER, ...pair(20, "secrets", withSecrets)], ["release", RELEASE]);
timeCalls(
  "specs",
  [STARTER, ...pair(20, "chained capabilities", withCapabilities)],
  ["spec", `${SPEC} --allow-env OPENAI_API_KEY`],
);

test("updating", async () => {
  for (const [input, make] of [STARTER, ...SLOTS]) {
    const folder = onDisk(input, make());
    node(folder, DRYDOCK, ...`package install ${PACKAGE}`.split(" "));
    appendFileSync(join(folder, "repository/input/spoken_style/module.py"), "# newer\n");
    await measure("package update", input, folder, `${PACKAGE} --preview`.split(" "));
  }
});

test("serving", async () => {
  const [samples] = await interleaved(5, async () => {
    const start = performance.now();
    const server = spawn(process.execPath, [DRYDOCK, "serve", "--port", "0"]);
    await once(server.stdout, "data");
    server.kill();
    return performance.now() - start;
  });
  record("`drydock serve`, until it listens", "the studio", samples);
});

test("comparing", async () => {
  for (const [input, make] of [STARTER, ...CHAINS, ...pair(500, "files", withFiles)]) {
    const texts = make();
    // One value in ten changes.
    let values = 0;
    const edited = texts["deploy.yaml"].replace(/(?<=^ {6}\w+: )\w+/gm, (value) =>
      values++ % 10 ? value : `${value}0`,
    );
    const before = onDisk(`${input} before`, texts);
    await measure("diff", input, onDisk(input, { ...texts, "deploy.yaml": edited }), [before, "."]);
  }
  // Nothing in common is the most that can differ.
  for (const [input, make] of CHAINS)
    await measure("diff", `${input}, all replaced`, onDisk(input, make()), [onDisk(`${input} before`, make()), "."], 1);
});
