import { distance } from "fastest-levenshtein";
import type { Diagnostic } from "./diagnostic.ts";

/** The candidate that `written` is most likely a slip for, if any is close enough. Their order does not matter. */
export function closestName(written: string, candidates: Iterable<string>): string | undefined {
  const wanted = written.toLowerCase();
  let allowed = wanted.length < 4 ? 1 : Math.max(2, Math.floor(wanted.length / 4));
  let best: string | undefined;
  for (const candidate of candidates) {
    if (candidate === written || Math.abs(candidate.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits > allowed || edits >= wanted.length) continue;
    if (best === undefined || edits < allowed || candidate < best) best = candidate;
    allowed = edits;
  }
  return best;
}

/** Adds "Did you mean …?" to a diagnostic whose place is exactly the misspelt name. */
export function suggesting(diagnostic: Diagnostic, written: string, candidates: Iterable<string>): Diagnostic {
  const suggestion = closestName(written, candidates);
  if (suggestion === undefined) return diagnostic;
  return { ...diagnostic, message: `${diagnostic.message} Did you mean "${suggestion}"?`, suggestion };
}
