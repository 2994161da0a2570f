import { groupBy } from "../../collections/group.ts";
import { countLeading } from "../../collections/search.ts";
import { type Diagnostic, isSpan } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";

/** Finds the diagnostics in a stretch of text without looking at the others. */
export class FaultIndex {
  readonly #byFile: Map<string | undefined, { start: number; diagnostic: Diagnostic }[]>;

  constructor(diagnostics: readonly Diagnostic[]) {
    this.#byFile = groupBy(
      diagnostics.map((diagnostic) => ({ start: isSpan(diagnostic.at) ? diagnostic.at.start : -1, diagnostic })),
      ({ diagnostic }) => diagnostic.at?.file,
    );
    for (const entries of this.#byFile.values()) entries.sort((a, b) => a.start - b.start);
  }

  inFile(file: string): Diagnostic[] {
    return (this.#byFile.get(file) ?? []).map(({ diagnostic }) => diagnostic);
  }

  within({ file, start, end }: Span): Diagnostic[] {
    const entries = this.#byFile.get(file) ?? [];
    const from = countLeading(entries, (entry) => entry.start < start);
    const to = countLeading(entries, (entry) => entry.start <= end);
    return entries.slice(from, to).map(({ diagnostic }) => diagnostic);
  }
}
