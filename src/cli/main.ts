#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };

const WRONG_CALL = 2;

/** Each subcommand is loaded only when it may be the one called, so that it pays for no other format. */
const SUBCOMMANDS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  check: () => import("./commands/check.ts"),

  diff: () => import("./commands/diff.ts"),
  release: () => import("./commands/release.ts"),
  package: () => import("./commands/package.ts"),
  deploy: () => import("./commands/deploy.ts"),
  schema: () => import("./commands/schema.ts"),
  serve: () => import("./commands/serve.ts"),
  spec: () => import("./commands/spec.ts"),
};

const program = new Command("drydock").description(manifest.description).version(manifest.version).exitOverride();
// What follows the = of a misspelt option may be a secret.
program.configureOutput({
  outputError: (text, write) => write(text.replace(/(unknown option '[^=\n]*)=[^]*'/, "$1'")),
});
// A reader such as `head` may leave early, which changes no verdict.
process.stdout.on("error", (fault: NodeJS.ErrnoException) => {
  if (fault.code !== "EPIPE") throw fault;
});
// Commander's own default command would also swallow a misspelt one.
const given = process.argv.slice(2);
const args = /^(--port\b|$)/.test(given[0] ?? "") ? ["serve", ...given] : given;
const called = args[0]!;
const loaders = Object.hasOwn(SUBCOMMANDS, called) ? [SUBCOMMANDS[called]!] : Object.values(SUBCOMMANDS);
for (const load of loaders) (await load()).register(program);

try {
  await program.parseAsync(args, { from: "user" });
} catch (thrown) {
  if (!(thrown instanceof CommanderError)) throw thrown;
  process.exitCode = thrown.exitCode === 0 ? 0 : WRONG_CALL;
}
