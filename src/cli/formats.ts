import manifest from "../../package.json" with { type: "json" };
import type { ReportedDiagnostic } from "../engine/files/report.ts";

type Format = (diagnostics: readonly ReportedDiagnostic[]) => string[];

/** SARIF 2.1.0, which code scanning services read. */
const sarif: Format = (diagnostics) => {
  const results = diagnostics.map(({ severity, code, message, file, line, column }) => ({
    ruleId: code,
    level: severity === "info" ? "note" : severity,
    message: { text: message },
    locations:
      file === undefined
        ? []
        : [
            {
              physicalLocation: {
                artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/") },
                region: { startLine: line ?? 1, startColumn: column },
              },
            },
          ],
  }));
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map((id) => ({ id }));
  const run = {
    tool: { driver: { name: "Drydock", version: manifest.version, rules } },
    columnKind: "unicodeCodePoints",
    results,
  };
  return [
    JSON.stringify(
      { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
      null,
      2,
    ),
  ];
};

/** GitHub Actions' workflow commands. The escapes keep a file's name or a message from starting another command. */
const github: Format = (diagnostics) =>
  diagnostics.map(({ severity, code, message, file, line, column }) => {
    const properties = Object.entries({ file, line, col: column, title: code })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
    return `::${severity === "info" ? "notice" : severity} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
  });

export const CI_FORMATS = { sarif, github };
