import type { Command } from "commander";
import type { FileTree } from "../../engine/files/tree.ts";
import { findCore } from "../../engine/packages/cores/core.ts";
import { type InstallRequest, planInstall } from "../../engine/packages/installing/install.ts";
import type { InstallPreview } from "../../engine/packages/installing/preview.ts";
import { planReconfigure, planUpdate } from "../../engine/packages/installing/reinstall.ts";
import { coreStatus } from "../../engine/packages/installing/status.ts";
import { planUninstall } from "../../engine/packages/installing/uninstall.ts";
import { listPackages } from "../../engine/packages/recipes/listing.ts";
import { optionMatrix } from "../../engine/packages/recipes/matrix.ts";
import type { Answers } from "../../engine/packages/recipes/options.ts";
import { ALIAS, type Repositories } from "../../engine/packages/recipes/repository.ts";
import { findRivalries } from "../../engine/packages/recipes/rivalries.ts";
import { withScratchCore } from "../../engine/packages/templates.ts";
import { applyToDisk } from "../apply.ts";
import { collect, type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { type Host, printVerdict, type Verdict } from "../verdict.ts";
import {
  describeInstall,
  describeList,
  describeMatrix,
  describeRivalries,
  describeUninstall,
} from "./package-output.ts";

interface Flags extends VerdictFlags {
  readonly repo?: readonly string[];
  readonly agents?: string;
  readonly core?: string;
  readonly option?: readonly string[];
  readonly tag?: string;
  readonly preview?: boolean;
  readonly forceDrift?: boolean;
}

/** The flags, read and found on the disk. */
interface Call extends Host {
  readonly flags: Flags;
  readonly ref: string | undefined;
  readonly repositories: Repositories;
  readonly answers: Answers;
  readonly core: string | undefined;
}

const REPO = ["--repo <alias=dir>", "a package repository; may be repeated", collect] as const;
const AGENTS = ["--agents <dir>", "Demiurge's agents folder, such as ~/.demiurge/agents"] as const;
const CORE = ["--core <id>", "the core within it"] as const;
const OPTION = ["--option <id=value>", "an answer; may be repeated", collect] as const;
const PREVIEW = ["--preview", "show what would change, and write nothing"] as const;
const [EXAMPLE_REPO, EXAMPLE_CORE] = ["--repo kit=repository", "--agents agents --core assistant"];

const INSTALLERS = [
  ["install", "install a package into a core", planInstall, " --option mode=summary"],
  ["reconfigure", "change an installed package's answers", planReconfigure, " --option mode=direct"],
  ["update", "bring an installed package up to its source", planUpdate, ""],
] as const;

export function register(program: Command): void {
  const parent = program.command("package").description("manage the Demiurge packages of a core");
  const add = (usage: string, description: string, example: string, decide: (call: Call) => Verdict): Command => {
    const command = parent.command(usage).description(description);
    return withVerdictFlags(command, `drydock package ${command.name()} ${example}`).action(() => run(command, decide));
  };

  add("list", "list the packages on offer, and those installed in a core", `${EXAMPLE_REPO} ${EXAMPLE_CORE}`, list)
    .option(...REPO)
    .option(...AGENTS)
    .option(...CORE)
    .option("--tag <tag>", "only packages with this tag");
  for (const [name, description, plan, answer] of INSTALLERS) {
    add(`${name} <ref>`, description, `voice_reply ${EXAMPLE_REPO} ${EXAMPLE_CORE}${answer}`, (call) =>
      install(call, plan),
    )
      .requiredOption(...REPO)
      .requiredOption(...AGENTS)
      .requiredOption(...CORE)
      .option(...OPTION)
      .option(...PREVIEW);
  }
  add("uninstall <ref>", "remove a package from a core", `voice_reply ${EXAMPLE_CORE}`, uninstall)
    .option(REPO[0], "accepted, but not needed", collect)
    .requiredOption(...AGENTS)
    .requiredOption(...CORE)
    .option(...PREVIEW)
    .option("--force-drift", "also delete files that were edited or added since the install");
  add(
    "matrix [ref]",
    "try a package's options, or without one, find packages that conflict",
    `voice_reply ${EXAMPLE_REPO}`,
    matrix,
  )
    .requiredOption(...REPO)
    .option(...AGENTS)
    .option(CORE[0], "the core to try against; by default, an empty one")
    .option(...OPTION);
}

function run(command: Command, decide: (call: Call) => Verdict): void {
  const flags = command.opts<Flags>();
  // Commander's own message for a bad value repeats it, and it may be a secret.
  const pairs = (written: readonly string[] = [], usage: string): [string, string][] =>
    written.map((each) => {
      const [, key = "", value = ""] = /^([^=]*)=([^]*)$/.exec(each) ?? [];
      return key.trim() === "" ? command.error(`error: write ${usage}`) : [key.trim(), value];
    });
  const answers = new Map(pairs(flags.option, "--option as ID=VALUE"));
  const folders = pairs(flags.repo, "--repo as ALIAS=DIR");
  if (folders.some(([alias]) => !ALIAS.test(alias)))
    command.error("error: an alias is a letter or digit, then letters, digits, _ . or -");
  if (new Map(folders).size < folders.length) command.error("error: give each --repo an alias of its own");
  if (flags.core !== undefined && flags.agents === undefined) command.error("error: --core needs --agents");
  if (folders.length === 0 && flags.core === undefined) command.error("error: give --repo, or --agents and --core");

  printVerdict(flags, (host) => {
    const { disk } = host;
    const core = flags.core === undefined ? undefined : findCore(disk.tree, disk.pathOf(flags.agents!), flags.core);
    if (typeof core === "object") return { diagnostics: [core] };
    const repositories = new Map(folders.map(([alias, folder]) => [alias, disk.pathOf(folder)]));
    return decide({ ...host, flags, ref: command.args[0], repositories, answers, core });
  });
}

function list({ disk, flags: { tag }, repositories, core }: Call): Verdict {
  const catalog = listPackages(disk.tree, repositories);
  const offered = catalog.packages.filter(({ sound, tags }) => sound && (tag === undefined || tags.includes(tag)));
  const status = core === undefined ? undefined : coreStatus(disk.tree, core, repositories);
  return {
    diagnostics: [...catalog.diagnostics, ...(status?.diagnostics ?? [])],
    result: {
      packages: offered.map(({ ref, id, name, summary, tags }) => ({ ref, id, name, summary, tags })),
      installed: status?.packages.map(({ ref, id, drifted, source }) => ({ ref, id, drifted, source })) ?? [],
    },
    describe: () => describeList(disk, offered, status),
  };
}

function install(call: Call, plan: (tree: FileTree, request: InstallRequest) => InstallPreview): Verdict {
  const { disk, flags, ref, repositories, answers, core } = call;
  const stamp = { time: Date.now(), random: Math.random() };
  const preview = plan(disk.tree, { repositories, ref: ref!, core: core!, answers, stamp });
  return {
    diagnostics: preview.plan.diagnostics,
    result: { components: preview.records, options: preview.options, warnings: preview.warnings },
    describe: () => describeInstall(disk, preview, flags),
    commit: flags.preview ? undefined : () => applyToDisk(disk, preview.plan.changes),
  };
}

function uninstall({ disk, flags, ref, core }: Call): Verdict {
  const preview = planUninstall(disk.tree, { ref: ref!, core: core!, forceDrift: flags.forceDrift || flags.preview });
  return {
    diagnostics: preview.plan.diagnostics,
    result: { components: preview.components, warnings: preview.warnings },
    describe: () => describeUninstall(disk, preview, flags),
    commit: flags.preview ? undefined : () => applyToDisk(disk, preview.plan.changes),
  };
}

function matrix({ disk, reporter, ref, repositories, answers, core: named }: Call): Verdict {
  const { tree, core } = named === undefined ? withScratchCore(disk.tree) : { tree: disk.tree, core: named };
  if (ref === undefined) {
    const rivalries = findRivalries(tree, repositories, core);
    const conflicts = rivalries.map(({ sides, ...rest }) => ({
      ...rest,
      sides: sides.map((side) => side.map(({ at, ...rival }) => ({ ...rival, ...reporter.place(at) }))),
    }));
    return {
      diagnostics: listPackages(tree, repositories).diagnostics,
      result: { conflicts },
      describe: () => describeRivalries(rivalries),
    };
  }
  const found = optionMatrix(tree, { repositories, ref, core, answers });
  const combinations = found.rows.map(({ values, components, errors }) => ({
    options: Object.fromEntries(found.options.map((id, column) => [id, values[column]])),
    ok: errors.length === 0,
    components,
    errors: errors.map(({ message }) => message),
  }));
  return {
    diagnostics: [...found.diagnostics, ...found.unreached, ...found.rows.flatMap(({ errors }) => errors)],
    result: { pairwise: found.pairwise, combinations },
    describe: () => describeMatrix(found),
  };
}
