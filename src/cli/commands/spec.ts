import { type Command, InvalidArgumentError } from "commander";
import { analyseSpec } from "../../engine/spec/analyse.ts";
import { parseSpec } from "../../engine/spec/parse.ts";
import { INTERPOLATED_FIELDS } from "../../engine/spec/policy.ts";
import { REDACTED } from "../../engine/text/secret-words.ts";
import { CORE_YAML } from "../../engine/yaml/dialects/core.ts";
import { writeYaml } from "../../engine/yaml/write.ts";
import { maskByShape } from "../../exchange/secrets/anywhere.ts";
import { collect, type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { type Host, printVerdict, type Verdict } from "../verdict.ts";

interface Flags extends VerdictFlags {
  readonly interpolate?: boolean;
  readonly allowEnv?: readonly string[];
  readonly capability?: readonly string[];
}

export function register(program: Command): void {
  const command: Command = program
    .command("spec")
    .description("validate a zigai agent spec and print it resolved; nothing is contacted")
    .usage("[validate] <file> [options]")
    .argument("<file...>", "the spec, in YAML or JSON")
    .option("--interpolate", "replace placeholders in model, base_url, system_prompt and instructions")
    .option("--allow-env <name>", "let the spec read this variable; repeat for each", collectDistinct)
    .option("--capability <id>", "add a capability to the catalog of drydock.yaml; repeat for each", collectDistinct);
  let interpolations = 0;
  command.on("option:interpolate", () => {
    if (++interpolations > 1) command.error("error: --interpolate is given twice");
  });
  withVerdictFlags(command, "drydock spec support/agent.yaml --allow-env OPENAI_API_KEY").action(
    (words: string[], flags: Flags) => {
      const [file, ...others] = words[0] === "validate" ? words.slice(1) : words;
      if (!file || others.length > 0) command.error("error: give exactly one file");
      printVerdict(flags, (host) => validate(host, file, flags));
    },
  );
}

function collectDistinct(value: string, earlier?: readonly string[]): string[] {
  if (value === "") throw new InvalidArgumentError("It must not be empty.");
  if (earlier?.includes(value)) throw new InvalidArgumentError("It is given twice.");
  return collect(value, earlier);
}

function validate({ disk, environment }: Host, argument: string, flags: Flags): Verdict {
  const path = disk.pathOf(argument);
  if (!disk.readableFile(path)) return parseSpec(path, undefined);
  const allowed = flags.allowEnv ?? [];
  const { diagnostics, spec, resolved } = analyseSpec(disk.tree, path, {
    environment,
    unsetVariables: "error",
    policy: {
      interpolate: flags.interpolate ? INTERPOLATED_FIELDS : [],
      interpolation_names: allowed,
      secret_names: allowed,
    },
    capabilities: flags.capability,
  });
  if (!resolved || (flags.strict && diagnostics.length > 0)) return { diagnostics };
  const capabilities = resolved.capabilities.map((each) => ({ ...each }));
  return {
    diagnostics,
    result: { spec, resolved },
    describe: () => [maskByShape(writeYaml({ ...resolved, capabilities }, CORE_YAML).trimEnd(), REDACTED)],
  };
}
