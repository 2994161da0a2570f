import { type Span, spanOf } from "./span.ts";

export type Severity = "error" | "warning" | "info";

const RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** Sorts the worst first. */
export function bySeverity(a: Severity, b: Severity): number {
  return RANK[a] - RANK[b];
}

/** Where a fault is: a stretch of a file, or a file as a whole. */
export type Place = Span | { readonly file: string };

export interface Diagnostic {
  readonly severity: Severity;
  /** Stable, and listed in docs/reference/. */
  readonly code: string;
  /** Names the fault and its remedy. No secret and no source line may appear in it. */
  readonly message: string;
  readonly at?: Place;
  /** What the text at `at` was probably meant to be. The editor offers it as a quick fix. */
  readonly suggestion?: string;
}

export function isSpan(place: Place | undefined): place is Span {
  return place !== undefined && "start" in place;
}

function withSeverity(severity: Severity): (code: string, message: string, at?: Place) => Diagnostic {
  // Only the place is kept: `at` is often a whole node, which may hold secrets.
  return (code, message, at) => ({ severity, code, message, at: isSpan(at) ? spanOf(at) : at && { file: at.file } });
}

export const error = withSeverity("error");
export const warning = withSeverity("warning");
export const info = withSeverity("info");

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** Drops repeats, such as a fault in a layer that two stacks share, or in an anchor that is used twice. */
export function distinctDiagnostics(diagnostics: Iterable<Diagnostic>): Diagnostic[] {
  const byIdentity = new Map<string, Diagnostic>();
  for (const diagnostic of diagnostics) {
    const { severity, code, message, at } = diagnostic;
    byIdentity.set(`${severity} ${code} ${at?.file} ${isSpan(at) ? at.start : ""} ${message}`, diagnostic);
  }
  return [...byIdentity.values()];
}
