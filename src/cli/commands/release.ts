import { type Command, InvalidArgumentError } from "commander";
import { reporterFor } from "../../engine/files/report.ts";
import { analyseRelease, checkIdentity } from "../../engine/release/analyse.ts";
import {
  CAPABILITY_NAME,
  DEFAULT_PROTOCOL,
  IDENTITY,
  MAX_LEVEL,
  PROTOCOL,
  releaseError,
  type TextRule,
} from "../../engine/release/contract.ts";
import type { Compatibility } from "../../engine/release/runtime.ts";
import { type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { printable } from "../terminal.ts";
import { type Host, printVerdict, type Verdict } from "../verdict.ts";

interface Flags extends VerdictFlags {
  readonly protocol?: string;
  readonly capability?: ReadonlyMap<string, number>;
  readonly expect?: string;
}

export function register(program: Command): void {
  const command = program
    .command("release")
    .description("admit an A3S release manifest and print its identity")
    .argument("<file>", "the manifest, usually .a3s/asset.acl")
    .option("--protocol <protocol>", `the runtime's protocol (default: ${DEFAULT_PROTOCOL})`, ruledBy(PROTOCOL))
    .option("--capability <name=level>", "a capability that the runtime offers; repeat for each", addCapability)
    .option("--expect <identity>", "fail unless the release has this identity", ruledBy(IDENTITY));
  withVerdictFlags(
    command,
    "drydock release .a3s/asset.acl --capability runtime.service=1 --capability secrets.external=1",
  ).action((file: string, flags: Flags) => printVerdict(flags, (host) => admit(host, file, flags)));
}

function ruledBy({ accepts, expected }: TextRule, subject = "It"): (value: string) => string {
  return (value) => {
    if (!accepts(value)) throw new InvalidArgumentError(`${subject} must be ${expected}.`);
    return value;
  };
}

function addCapability(value: string, earlier: ReadonlyMap<string, number> = new Map()): Map<string, number> {
  const [, name = "", digits] = /^(.*)=(\d+)$/.exec(value) ?? [];
  const level = Number(digits ?? 0);
  if (level < 1 || level > MAX_LEVEL) throw new InvalidArgumentError(`Write NAME=LEVEL, from 1 to ${MAX_LEVEL}.`);
  if (earlier.has(name)) throw new InvalidArgumentError("This capability is given twice.");
  return new Map(earlier).set(ruledBy(CAPABILITY_NAME, "The name")(name), level);
}

function admit({ disk }: Host, argument: string, { protocol, capability, expect }: Flags): Verdict {
  const path = disk.pathOf(argument);
  const file = disk.readableFile(path);
  if (!file) return { diagnostics: [releaseError("io", "This file cannot be read. Check its path.", { file: path })] };
  const runtime =
    protocol || capability
      ? { protocol: protocol ?? DEFAULT_PROTOCOL, capabilities: capability ?? new Map<string, number>() }
      : undefined;
  const { diagnostics, admitted, compatibility } = analyseRelease(path, file, runtime);
  const reporter = reporterFor(
    disk.tree,
    (each) => disk.spell(each),
    () => true,
  );
  if (!admitted) return { diagnostics, reporter, describe: () => ["Not admitted."] };
  const { identity, canonical } = admitted;
  return {
    diagnostics: [...diagnostics, ...(expect ? checkIdentity(admitted, expect) : [])],
    reporter,
    result: { identity, canonical },
    describe: () => [
      ...canonical.split("\n").map(printable),
      `Identity: ${identity}`,
      ...(compatibility ? describeCompatibility(compatibility) : []),
      "Admitted. That does not prove that the release can be deployed.",
    ],
  };
}

function describeCompatibility({ protocol, capabilities }: Compatibility): string[] {
  return [{ name: "protocol", ...protocol }, ...capabilities].map(
    ({ name, met, required, offered }) =>
      `  ${met ? "met  " : "unmet"}  ${name}: needs ${required}, the runtime has ${offered ?? "none"}`,
  );
}
