import { byCodePoint } from "./order.ts";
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

/** Sorts by file and position, and what stands at one place by its message. */
export function byPlace(a: Diagnostic, b: Diagnostic): number {
  const [file, other] = [a.at?.file ?? "", b.at?.file ?? ""];
  return file === other ? startOf(a) - startOf(b) || byCodePoint(a.message, b.message) : byCodePoint(file, other);
}

/** Below zero for a fault of a file as a whole. */
export function startOf({ at }: Pick<Diagnostic, "at">): number {
  return isSpan(at) ? at.start : -1;
}

/** Drops repeats, such as a fault in a layer that two stacks share, or in an anchor that is used twice. */
export function distinctDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  // Most have their offset to themselves, which spares building their identities.
  const atOffset = new Map<number, number>();
  for (const each of diagnostics) atOffset.set(startOf(each), (atOffset.get(startOf(each)) ?? 0) + 1);
  const seen = new Set<string>();
  return diagnostics.filter((each) => atOffset.get(startOf(each)) === 1 || seen.size < seen.add(identityOf(each)).size);
}

function identityOf(diagnostic: Diagnostic): string {
  const { severity, code, message, at } = diagnostic;
  return `${severity} ${code} ${at?.file} ${startOf(diagnostic)} ${message}`;
}
