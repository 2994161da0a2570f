import { type ReportedDiagnostic, type Reporter, reporterFor } from "../engine/files/report.ts";
import { type Diagnostic, distinctDiagnostics } from "../engine/text/diagnostic.ts";
import type { Environment } from "../engine/text/need.ts";
import { Disk } from "./disk.ts";
import type { VerdictFlags } from "./flags.ts";
import { describeDiagnostics } from "./terminal.ts";

export interface Host {
  readonly disk: Disk;
  readonly environment: Environment;
  readonly reporter: Reporter;
}

export interface Verdict {
  readonly diagnostics: readonly Diagnostic[];
  /** The fields that `--json` prints beside `ok` and `diagnostics`. */
  readonly result?: object;
  /** The same facts as lines for a person. */
  readonly describe?: () => readonly string[];
  /** Takes the place of all the lines for a person. */
  readonly format?: (diagnostics: readonly ReportedDiagnostic[]) => readonly string[];
  /** For a command whose files need another reporter than the host's. */
  readonly reporter?: Reporter;
  /** Writes to the disk. Called only if the verdict is `ok`, after `--strict` has had its say. */
  readonly commit?: () => void;
}

/** Runs one check against the disk, prints its verdict and sets the exit status. */
export function printVerdict(flags: VerdictFlags, decide: (host: Host) => Verdict): void {
  const disk = new Disk();
  const environment = new Map(Object.entries(process.env).map(([name, value]) => [name, value ?? ""]));
  const host = { disk, environment, reporter: reporterFor(disk.tree, (path) => disk.spell(path)) };
  const verdict = settle(flags, host, decide);
  const reporter = verdict.reporter ?? host.reporter;
  const diagnostics = verdict.diagnostics.map((diagnostic) => reporter.diagnostic(diagnostic));
  const ok = !diagnostics.some(({ severity }) => severity === "error");
  const lines = flags.json
    ? [JSON.stringify({ ok, diagnostics, ...verdict.result })]
    : (verdict.format?.(diagnostics) ?? [...(verdict.describe?.() ?? []), ...describeDiagnostics(diagnostics)]);
  process.stdout.write(`${lines.join("\n")}\n`);
  process.exitCode = ok ? 0 : 1;
}

function settle({ strict }: VerdictFlags, host: Host, decide: (host: Host) => Verdict): Verdict {
  try {
    const verdict = decide(host);
    const diagnostics = distinctDiagnostics(verdict.diagnostics).map((diagnostic): Diagnostic =>
      strict && diagnostic.severity === "warning" ? { ...diagnostic, severity: "error" } : diagnostic,
    );
    if (!diagnostics.some(({ severity }) => severity === "error")) verdict.commit?.();
    return { ...verdict, diagnostics };
  } catch (thrown) {
    return { diagnostics: [host.disk.faultOf(thrown)] };
  }
}
