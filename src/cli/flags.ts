import type { Command } from "commander";

export interface VerdictFlags {
  readonly json?: boolean;
  readonly strict?: boolean;
}

export function withVerdictFlags(command: Command, example: string): Command {
  return command
    .option("--json", "print one JSON object")
    .option("--strict", "turn warnings into errors")
    .addHelpText("after", `\nExample:\n  ${example}`);
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
