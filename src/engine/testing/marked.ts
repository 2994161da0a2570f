import { expect } from "vitest";
import { linesOf } from "../files/entry.ts";
import { FileTree } from "../files/tree.ts";
import { type Diagnostic, isSpan } from "../text/diagnostic.ts";

/** Drops the first line break and the indentation that all lines share. */
export function dedent(text: string) {
  const lines = text.replace(/^\n/, "").trimEnd().split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

/**
 * Reads files that are separated by `#--- path` lines. A line `#  ^^^^ error some.code` expects a diagnostic on the
 * characters above its carets; `#<^^^` reaches to column 1; `# file: error some.code` expects one on the whole file.
 */
export function readMarked(fixture: string) {
  const texts: Record<string, string> = {};
  const expected: string[] = [];
  let path = "main.yaml";
  for (const line of dedent(fixture).slice(0, -1).split("\n")) {
    const header = /^#--- (.+)$/.exec(line);
    const carets = /^(?:(\s*#\s*)(\^+)|(\s*)(#<\^*)) (\w+ \S+)$/.exec(line);
    const whole = /^\s*# file: (\w+ \S+)$/.exec(line);
    if (header) texts[(path = header[1]!)] = "";
    else if (whole) expected.push(`${path} ${whole[1]}`);
    else if (carets) {
      const [start, width] = [(carets[1] ?? carets[3]!).length + 1, (carets[2] ?? carets[4]!).length];
      expected.push(`${path}:${texts[path]!.split("\n").length - 1}:${start}-${start + width} ${carets[5]}`);
    } else texts[path] = `${texts[path] ?? ""}${line}\n`;
  }
  return { tree: FileTree.ofTexts(texts), paths: Object.keys(texts), expected };
}

/** Fails on any error or warning that is missing, misplaced or unmarked. A span counts up to the end of its first line. */
export function checkMarked(fixture: string, analyse: (tree: FileTree, paths: string[]) => readonly Diagnostic[]) {
  const { tree, paths, expected } = readMarked(fixture);
  const found = analyse(tree, paths)
    .filter(({ severity, code }) => severity !== "info" || expected.some((each) => each.endsWith(`info ${code}`)))
    .map(({ severity, code, at }) => {
      if (!isSpan(at)) return `${at?.file} ${severity} ${code}`;
      const lines = linesOf(tree.file(at.file)!);
      const { line, column } = lines.positionAt(at.start);
      const width = Math.max(lines.text.slice(at.start, at.end).search(/\n|$/), 1);
      return `${at.file}:${line}:${column}-${column + width} ${severity} ${code}`;
    });
  expect(found.sort()).toEqual(expected.sort());
}
