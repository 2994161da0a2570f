import { type Command, Option } from "commander";
import colours from "picocolors";
import { error } from "../../engine/text/diagnostic.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { CI_FORMATS } from "../formats.ts";
import { printable } from "../terminal.ts";
import { type Host, printVerdict, type Verdict } from "../verdict.ts";

interface Flags extends VerdictFlags {
  readonly requireEnv?: boolean;
  readonly format?: keyof typeof CI_FORMATS;
}

export function register(program: Command): void {
  const command = program
    .command("check")
    .description("find and check every document under a folder, and list what they need")
    .argument("[dir]", "the workspace", ".")
    .option("--require-env", "an unset variable is an error, not a need")
    .addOption(
      new Option("--format <format>", "print diagnostics for CI").choices(Object.keys(CI_FORMATS)).conflicts("json"),
    );
  withVerdictFlags(command, "drydock check --strict --format github").action((folder: string, flags: Flags) =>
    printVerdict(flags, (host) => check(host, folder, flags)),
  );
}

function check({ disk, environment, reporter }: Host, argument: string, flags: Flags): Verdict {
  const folder = disk.tree.realPath(disk.pathOf(argument));
  const format = flags.format && CI_FORMATS[flags.format];
  if (folder === undefined || disk.tree.entry(folder)?.kind !== "folder") {
    return {
      diagnostics: [error("file.io", "There is no folder here to check.", { file: disk.pathOf(argument) })],
      format,
    };
  }
  const workspace = new Workspace(disk.tree, { environment, requireEnvironment: flags.requireEnv ?? false }, folder);
  const documents = workspace.documents.map(({ type, path, name }) => ({ type, path: disk.spell(path), name }));
  const needs = workspace.needs.map((need) => ({
    ...need,
    usedBy: need.usedBy.map((at) => reporter.place(at)).map(({ file, line }) => ({ file, line })),
  }));
  const describe = (): string[] => [
    colours.bold(documents.length === 0 ? "No documents were found." : "Documents"),
    ...documents.map(
      ({ type, path, name }) =>
        `  ${colours.dim(type.padEnd(10))}  ${printable(name === undefined ? path : `${path} (${name})`)}`,
    ),
    ...(needs.length === 0 ? [] : ["", colours.bold("Needs")]),
    ...needs.map(({ from, name, secret, optional, usedBy: [first, ...others] }) => {
      const notes = [
        secret && "secret",
        optional && "optional",
        `${first!.file}:${first!.line}`,
        others.length > 0 && `and ${others.length} more`,
      ];
      return `  ${colours.dim(from.padEnd(10))}  ${printable(name)}  ${colours.dim(printable(notes.filter(Boolean).join(", ")))}`;
    }),
  ];
  return { diagnostics: workspace.diagnostics, result: { documents, needs }, describe, format };
}
