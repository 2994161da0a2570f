import { CaseSensitive, WholeWord } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import type { Match, SearchResult } from "../../engine/assist/search.ts";
import { FileIcon } from "../files/FileIcon.tsx";
import { useEngine } from "../session/engine.ts";
import { SidebarHead } from "../shell/SidebarHead.tsx";
import { revealRange } from "../state/cursor.ts";
import { baseName } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";
import { Input } from "../ui/Field.tsx";
import { counted } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { useSearch } from "./commands.ts";
import css from "./search.module.css";

/** A file's heading, which leads to its first match, or one match. */
interface Row {
  readonly path: string;
  readonly match: Match;
  readonly heads?: number;
}

function rowsOf(result: SearchResult | undefined): Row[] {
  return (result?.files ?? []).flatMap(({ path, matches }) => [
    { path, match: matches[0]!, heads: matches.length },
    ...matches.map((match) => ({ path, match })),
  ]);
}

function summaryOf({ files, incomplete }: SearchResult): string {
  const count = files.reduce((sum, { matches }) => sum + matches.length, 0);
  if (count === 0) return "No file has this text.";
  const matches = counted(count, "match", "matches");
  return incomplete
    ? `The first ${matches}. Type more to narrow them.`
    : `${matches} in ${counted(files.length, "file")}`;
}

export default function SearchPanel(): ReactNode {
  const { calls, ...search } = useSearch();
  const answer = useEngine("search", search);
  const result = search.text === "" ? undefined : answer;
  const rows = useMemo(() => rowsOf(result), [result]);
  const [current, setCurrent] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  const id = useId();

  useEffect(() => {
    if (calls > 0) input.current?.select();
  }, [calls]);

  const change = (changed: Partial<typeof search>): void => {
    useSearch.setState(changed);
    setCurrent(-1);
  };
  const show = (index: number, focus: boolean): void => {
    const row = rows[index];
    if (!row) return;
    setCurrent(index);
    revealRange(row.path, row.match.range, focus);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) show(current + (rows[current + step]?.heads ? 2 * step : step), false);
    else show(Math.max(current, 1), true);
  };

  return (
    <>
      <SidebarHead title="Search">
        <IconButton
          icon={CaseSensitive}
          label="Match case"
          aria-pressed={search.matchCase}
          onClick={() => change({ matchCase: !search.matchCase })}
        />
        <IconButton
          icon={WholeWord}
          label="Whole word"
          aria-pressed={search.wholeWord}
          onClick={() => change({ wholeWord: !search.wholeWord })}
        />
      </SidebarHead>
      <div className={css.query}>
        <Input
          ref={input}
          role="combobox"
          aria-label="Search in all files"
          aria-expanded={rows.length > 0}
          aria-controls={id}
          aria-activedescendant={rows[current] && `${id}-${current}`}
          placeholder="Search in all files"
          value={search.text}
          onChange={({ target }) => change({ text: target.value })}
          onKeyDown={onKeyDown}
        />
        <p aria-live="polite">{result ? summaryOf(result) : "Type to search. ↓ and ↑ step through the matches."}</p>
      </div>
      {rows.length > 0 && (
        <VirtualList
          id={id}
          role="listbox"
          aria-label="Matches"
          tabIndex={0}
          items={rows}
          rowHeight={24}
          current={current}
          onKeyDown={onKeyDown}
        >
          {(row, index) => (
            <button
              type="button"
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === current}
              className={css.row}
              onClick={() => show(index, true)}
            >
              {row.heads ? <FileHeading path={row.path} count={row.heads} /> : <MatchLine match={row.match} />}
            </button>
          )}
        </VirtualList>
      )}
    </>
  );
}

function FileHeading({ path, count }: { path: string; count: number }): ReactNode {
  const name = baseName(path);
  return (
    <>
      <FileIcon path={path} />
      <span title={path}>
        <strong>{name}</strong> <small>{path.slice(0, -name.length - 1)}</small>
      </span>
      <small>{count}</small>
    </>
  );
}

function MatchLine({ match: { range, preview } }: { match: Match }): ReactNode {
  return (
    <>
      <small className={css.line}>{range.from.line}</small>
      <span>
        {preview[0]}
        <mark>{preview[1]}</mark>
        {preview[2]}
      </span>
    </>
  );
}
