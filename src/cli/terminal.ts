import colours from "picocolors";
import { groupBy } from "../engine/collections/group.ts";
import type { ReportedDiagnostic } from "../engine/files/report.ts";

const SEVERITY_COLOURS = { error: colours.red, warning: colours.yellow, info: colours.blue };

/** Control characters in users' text could otherwise drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function describeDiagnostics(diagnostics: readonly ReportedDiagnostic[]): string[] {
  const lines = [...groupBy(diagnostics, ({ file }) => file)].flatMap(([file, found]) => [
    "",
    ...(file === undefined ? [] : [colours.underline(printable(file))]),
    ...found
      .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0))
      .map(({ severity, line, column, message, code }) => {
        const place = (line === undefined ? "" : `${line}:${column}`).padEnd(7);
        return `  ${colours.dim(place)} ${SEVERITY_COLOURS[severity](severity.padEnd(7))}  ${printable(message)}  ${colours.dim(code)}`;
      }),
  ]);
  const count = (severity: string): string => {
    const total = diagnostics.filter((each) => each.severity === severity).length;
    return `${total} ${severity}${total === 1 ? "" : "s"}`;
  };
  return [
    ...lines,
    "",
    diagnostics.length === 0 ? colours.green("No problems.") : `${count("error")}, ${count("warning")}.`,
  ];
}
