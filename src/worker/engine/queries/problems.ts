import { linesOf } from "../../../engine/files/entry.ts";
import { bySeverity, type Diagnostic, isSpan, type Severity } from "../../../engine/text/diagnostic.ts";
import type { Range } from "../../../engine/text/lines.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

/** More than anyone reads, and few enough to cross to the page within a frame. The counts are of all. */
const MAX_LISTED = 1000;

export interface Problem extends Diagnostic {
  readonly range?: Range;
}

export interface Problems {
  readonly listed: readonly Problem[];
  readonly counts: Record<Severity, number>;
  /** The worst severity in each file that has an error or a warning, worst first. */
  readonly files: readonly [path: string, worst: Severity][];
}

function located({ tree }: Workspace, diagnostic: Diagnostic): Problem {
  const { at } = diagnostic;
  const file = at && tree.file(at.file);
  return file && isSpan(at) ? { ...diagnostic, range: linesOf(file).rangeOf(at) } : diagnostic;
}

function worstFirst(diagnostics: readonly Diagnostic[], first?: string): Diagnostic[] {
  const elsewhere = ({ at }: Diagnostic): number => Number(at?.file !== first);
  return diagnostics.toSorted((a, b) => elsewhere(a) - elsewhere(b) || bySeverity(a.severity, b.severity));
}

export const problemQueries = {
  /** Those of the file that is open first, and then errors first. */
  problems(workspace: Workspace, { open }: { open?: string }): Problems {
    const counts = { error: 0, warning: 0, info: 0 };
    const files = new Map<string, Severity>();
    const sorted = worstFirst(workspace.diagnostics, open);
    for (const { severity, at } of sorted) {
      counts[severity]++;
      if (at && severity !== "info" && !files.has(at.file)) files.set(at.file, severity);
    }
    return {
      listed: sorted.slice(0, MAX_LISTED).map((each) => located(workspace, each)),
      counts,
      files: [...files].sort(([, a], [, b]) => bySeverity(a, b)),
    };
  },

  markers(workspace: Workspace, { path }: { path: string }): Problem[] {
    const own = worstFirst(workspace.diagnostics.filter(({ at }) => at?.file === path));
    return own.slice(0, MAX_LISTED).map((each) => located(workspace, each));
  },
} satisfies Handlers;
