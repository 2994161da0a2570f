import { complete, type Cursor, definitions, hover, outline, references } from "../../../engine/assist/assist.ts";
import type { Completion } from "../../../engine/assist/completion/offer.ts";
import type { Fix } from "../../../engine/assist/fixes/fix.ts";
import { fixesFor } from "../../../engine/assist/fixes/fixes.ts";
import { renameTarget } from "../../../engine/assist/names/rename.ts";
import type { OutlineItem } from "../../../engine/assist/outline.ts";
import { type Search, searchFiles, type SearchResult } from "../../../engine/assist/search.ts";
import { groupBy } from "../../../engine/collections/group.ts";
import { oncePer } from "../../../engine/collections/memo.ts";
import { linesOf, textFile } from "../../../engine/files/entry.ts";
import { foldersUpFrom } from "../../../engine/files/path.ts";
import { type Diagnostic, isSpan, startOf } from "../../../engine/text/diagnostic.ts";
import { applyEdits } from "../../../engine/text/edit.ts";
import type { LineIndex, Position, Range } from "../../../engine/text/lines.ts";
import type { Span } from "../../../engine/text/span.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { maskByShape } from "../../../exchange/secrets/anywhere.ts";
import { MASK } from "../../../exchange/secrets/blank.ts";
import { secretsOf } from "../../../exchange/secrets/blanked-workspace.ts";
import type { Handlers } from "../api.ts";

export interface EditorCursor {
  readonly path: string;
  readonly position: Position;
  readonly stack?: string;
}

export interface Location {
  readonly path: string;
  readonly range: Range;
}

export interface OutlineRow extends Pick<OutlineItem, "name" | "detail" | "kind"> {
  readonly range: Range;
  readonly nameRange: Range;
  readonly children: readonly OutlineRow[];
}

/** Of the problems under the cursor. */
const MAX_FIXED_PROBLEMS = 10;

const linesIn = ({ tree }: Workspace, path: string): LineIndex => linesOf(tree.file(path) ?? textFile(""));

function cursorOf(workspace: Workspace, { path, position, stack }: EditorCursor): Cursor {
  return { file: path, offset: linesIn(workspace, path).offsetAt(position), stack };
}

export function spanAt(workspace: Workspace, cursor: EditorCursor): Span {
  const { file, offset } = cursorOf(workspace, cursor);
  return { file, start: offset, end: offset };
}

function locations(workspace: Workspace, spans: readonly Span[]): Location[] {
  return spans.map((at) => ({
    path: workspace.tree.realPath(at.file)!,
    range: linesIn(workspace, at.file).rangeOf(at),
  }));
}

const secretsByFile = oncePer((workspace: Workspace) => groupBy(secretsOf(workspace), ({ file }) => file));

/** The parts of a stretch that are secret. */
function secretsIn(workspace: Workspace, at: Span): { start: number; end: number }[] {
  return foldersUpFrom(at.file)
    .flatMap((path) => secretsByFile(workspace).get(path) ?? [])
    .map(({ span = at }) => ({ start: Math.max(span.start, at.start), end: Math.min(span.end, at.end) }))
    .filter(({ start, end }) => start < end);
}

function masked(workspace: Workspace, at: Span): string {
  const masks = secretsIn(workspace, at).map(({ start, end }) => ({
    start: start - at.start,
    end: end - at.start,
    text: MASK,
  }));
  return applyEdits(linesIn(workspace, at.file).text.slice(at.start, at.end), masks);
}

/** None if the problem is no longer there as it was. */
export function currentFixes(workspace: Workspace, problem: Diagnostic): Fix[] {
  const current = workspace.diagnostics.find(
    (each) =>
      startOf(each) === startOf(problem) && each.at?.file === problem.at?.file && each.message === problem.message,
  );
  return current ? fixesFor(workspace, current) : [];
}

export const assistQueries = {
  completions(
    workspace: Workspace,
    cursor: EditorCursor,
  ): { items: (Completion & { range: Range })[]; incomplete: boolean } {
    const { items, incomplete } = complete(workspace, cursorOf(workspace, cursor));
    const lines = linesIn(workspace, cursor.path);
    return { items: items.map((item) => ({ ...item, range: lines.rangeOf(item) })), incomplete };
  },

  hover(workspace: Workspace, cursor: EditorCursor): { range: Range; title: string; lines: string[] } | undefined {
    const found = hover(workspace, cursorOf(workspace, cursor), (at) => secretsIn(workspace, at).length > 0);
    if (!found) return undefined;
    const lines = found.lines.map((line) => maskByShape(line, MASK));
    return { range: linesIn(workspace, cursor.path).rangeOf(found.at), title: maskByShape(found.title, MASK), lines };
  },

  definitions: (workspace: Workspace, cursor: EditorCursor): Location[] =>
    locations(workspace, definitions(workspace, cursorOf(workspace, cursor))),

  references: (workspace: Workspace, cursor: EditorCursor): Location[] =>
    locations(workspace, references(workspace, cursorOf(workspace, cursor))),

  /** The name at the cursor, or why nothing there can be renamed. */
  renameTarget(workspace: Workspace, cursor: EditorCursor): { name: string; range: Range } | string {
    const target = renameTarget(workspace, spanAt(workspace, cursor));
    return typeof target === "string"
      ? target
      : { name: target.name, range: linesIn(workspace, cursor.path).rangeOf(target.at) };
  },

  outline(workspace: Workspace, { path }: { path: string }): OutlineRow[] {
    const lines = linesIn(workspace, path);
    const rowOf = ({ at, nameAt, children, ...item }: OutlineItem): OutlineRow => ({
      ...item,
      range: lines.rangeOf(at),
      nameRange: lines.rangeOf(nameAt),
      children: children.map(rowOf),
    });
    return outline(workspace, path).map(rowOf);
  },

  fixTitles: (workspace: Workspace, problem: Diagnostic): string[] =>
    currentFixes(workspace, problem).map(({ title }) => title),

  fixesIn(workspace: Workspace, { path, range }: Location): { problem: Diagnostic; title: string }[] {
    const lines = linesIn(workspace, path);
    const [start, end] = [lines.offsetAt(range.from), lines.offsetAt(range.to)];
    return workspace.diagnostics
      .filter(({ at }) => isSpan(at) && at.file === path && at.start <= end && start <= at.end)
      .slice(0, MAX_FIXED_PROBLEMS)
      .flatMap((problem) => fixesFor(workspace, problem).map(({ title }) => ({ problem, title })));
  },

  search: (workspace: Workspace, search: Search): SearchResult =>
    searchFiles(workspace.tree, search, (at) => masked(workspace, at)),
} satisfies Handlers;
