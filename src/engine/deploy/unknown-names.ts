import { byPlace, type Diagnostic } from "../text/diagnostic.ts";
import { suggesting } from "../text/suggest.ts";

/** Names compared for "did you mean" in one document, so that thousands of misspelt deps stay cheap. */
const SUGGESTION_BUDGET = 30_000;

interface UnknownName {
  readonly name: string;
  readonly item?: string;
  readonly orExternal?: boolean;
}

interface UnknownNameFault extends Diagnostic {
  readonly unknown?: UnknownName;
}

export interface KnownNames {
  resources(): Iterable<string>;
  externals(): Iterable<string>;
}

/** Marks a fault at a name that no resource has. What was meant is looked for last, since that takes every name. */
export function atUnknownName(fault: Diagnostic, unknown: UnknownName): UnknownNameFault {
  return { ...fault, unknown };
}

/** Adds "Did you mean …?" to the marked faults, from the top of the document for as long as the budget lasts. */
export function withSuggestions(faults: readonly UnknownNameFault[], known: KnownNames): Diagnostic[] {
  const marked = faults.filter(({ unknown }) => unknown).sort(byPlace);
  const resources = marked.length === 0 ? [] : [...known.resources()];
  const all = resources.concat([...known.externals()]);
  const advised = new Set(marked.slice(0, 1 + SUGGESTION_BUDGET / resources.length));
  return faults.map((each) => {
    if (!each.unknown) return each;
    const { severity, code, message, at, unknown } = each;
    const fault = { severity, code, message, at };
    if (!advised.has(each)) return fault;
    const found = suggesting(fault, unknown.name, unknown.orExternal ? all : resources);
    return found.suggestion && unknown.item ? { ...found, suggestion: `${found.suggestion}/${unknown.item}` } : found;
  });
}
