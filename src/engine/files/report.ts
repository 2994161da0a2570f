import { oncePer } from "../collections/memo.ts";
import { type Diagnostic, isSpan, type Place, type Severity } from "../text/diagnostic.ts";
import { LineIndex } from "../text/lines.ts";
import { linesOf } from "./entry.ts";
import type { FileTree } from "./tree.ts";

/** A place as people and other programs read it. The column counts code points. */
export interface ReportedPlace {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export interface ReportedDiagnostic extends ReportedPlace {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
}

export interface Reporter {
  place(at: Place | undefined): ReportedPlace;
  diagnostic(diagnostic: Diagnostic): ReportedDiagnostic;
}

/** Cut after each surrogate pair, so that a long line is not searched again for each diagnostic in it. */
const pairIndexOf = oncePer(({ text }: LineIndex) => new LineIndex(text, /[\udc00-\udfff]/));
const pairsBefore = (lines: LineIndex, offset: number): number => pairIndexOf(lines).positionAt(offset).line - 1;

/** `isAcl` names the files whose lines end at LF alone, as the reference counts them. */
export function reporterFor(
  tree: FileTree,
  spell = (path: string) => path,
  isAcl = (path: string) => path.endsWith(".acl"),
): Reporter {
  const indexes = new Map<string, LineIndex | undefined>();
  const linesAt = (path: string): LineIndex | undefined => {
    if (!indexes.has(path)) {
      const file = tree.file(path);
      indexes.set(path, file && (isAcl(path) ? new LineIndex(linesOf(file).text, /\n/) : linesOf(file)));
    }
    return indexes.get(path);
  };
  const place = (at: Place | undefined): ReportedPlace => {
    if (!at) return {};
    // A file that is at fault as a whole may be one that cannot be read.
    const lines = isSpan(at) ? linesAt(at.file) : undefined;
    if (!lines || !isSpan(at)) return { file: spell(at.file) };
    const { line, column } = lines.positionAt(at.start);
    const surrogatePairs = pairsBefore(lines, at.start) - pairsBefore(lines, at.start - column + 1);
    return { file: spell(at.file), line, column: column - surrogatePairs };
  };
  return { place, diagnostic: ({ severity, code, message, at }) => ({ severity, code, message, ...place(at) }) };
}
