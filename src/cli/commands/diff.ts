import { type Command, Option } from "commander";
import colours from "picocolors";
import type { Entry, FolderEntry } from "../../engine/files/entry.ts";
import { nameOf } from "../../engine/files/path.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { type Diagnostic, error } from "../../engine/text/diagnostic.ts";
import { PASSED_OVER } from "../../engine/workspace/recognise.ts";
import type { Difference } from "../../engine/workspace/review/facts.ts";
import { reviewAsMarkdown, sectionsOf } from "../../engine/workspace/review/markdown.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import type { Failure } from "../../exchange/failure.ts";
import { decodeLink } from "../../exchange/link/link.ts";
import { review } from "../../exchange/review.ts";
import { readZip } from "../../exchange/zip/read.ts";
import { Disk } from "../disk.ts";
import { type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { printable } from "../terminal.ts";
import { printVerdict, type Verdict } from "../verdict.ts";

interface Flags extends VerdictFlags {
  readonly markdown?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command("diff")
    .description("compare two versions of a workspace by meaning")
    .argument("<before>", "a folder, a zip, a share link or one document")
    .argument("<after>", "likewise")
    .addOption(new Option("--markdown", "print it for a pull request").conflicts("json"));
  withVerdictFlags(command, "drydock diff ../earlier . --markdown").action(
    async (before: string, after: string, flags: Flags) => {
      // Two single documents may have different names, and are compared under the later one's.
      const disk = new Disk();
      const sides = await Promise.all(
        [before, after].map((argument) =>
          load(disk, argument, nameOf(disk.pathOf(after))).catch((thrown: unknown) => disk.faultOf(thrown)),
        ),
      );
      printVerdict(flags, () => compare(sides, flags));
    },
  );
}

async function load(disk: Disk, argument: string, documentName: string): Promise<FileTree | Diagnostic> {
  const unwrap = (read: { ok: true; tree: FileTree } | Failure): FileTree | Diagnostic =>
    read.ok ? read.tree : error(read.code, read.message);
  if (/^https?:\/\/.*#/.test(argument)) return unwrap(decodeLink(argument.slice(argument.indexOf("#") + 1)));
  const path = disk.pathOf(argument);
  const entry = disk.tree.opened(path);
  if (entry?.kind === "folder") return new FileTree(withoutTooling(entry));
  const file = disk.readableFile(path);
  if (!file) return error("file.io", "This is no folder or file that can be read.", { file: path });
  return /\.zip$/i.test(path) ? unwrap(await readZip(file.bytes)) : FileTree.empty.with(documentName, file);
}

function withoutTooling({ children }: FolderEntry): FolderEntry {
  const kept = [...children].filter(([name]) => !PASSED_OVER.has(name));
  return {
    kind: "folder",
    children: new Map(
      kept.map(([name, entry]): [string, Entry] => [name, entry.kind === "folder" ? withoutTooling(entry) : entry]),
    ),
  };
}

function compare([before, after]: readonly (FileTree | Diagnostic)[], { markdown }: Flags): Verdict {
  if (!(before instanceof FileTree && after instanceof FileTree)) {
    return { diagnostics: [before!, after!].filter((side): side is Diagnostic => !(side instanceof FileTree)) };
  }
  const result = review(new Workspace(before), new Workspace(after));
  const sections = sectionsOf(result);
  const forPeople = (): string[] =>
    sections.length === 0
      ? ["No differences."]
      : sections.flatMap(({ title, note = "", differences }) => [
          `${colours.bold(printable(title))}  ${colours.dim(note)}`,
          ...differences.map(describe),
          "",
        ]);
  const withoutOffsets: unknown = JSON.parse(
    JSON.stringify(result, (key, value: unknown) => (key === "at" ? undefined : value)),
  );
  return {
    diagnostics: [],
    result: withoutOffsets as object,
    format: markdown ? () => [reviewAsMarkdown(result).trimEnd()] : forPeople,
  };
}

function describe({ area, label, before, after }: Difference): string {
  const mark = before === undefined ? colours.green("+") : after === undefined ? colours.red("-") : colours.yellow("~");
  const values = [before && colours.red(printable(before)), after && colours.green(printable(after))];
  return `  ${mark} ${colours.dim(area.padEnd(10))} ${printable(label)}: ${values.filter(Boolean).join(" ⇒ ")}`;
}
