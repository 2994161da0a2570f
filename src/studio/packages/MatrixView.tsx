import { Grid3x3, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { OptionField } from "../../engine/packages/recipes/listing.ts";
import type { MatrixRow, OptionMatrix } from "../../engine/packages/recipes/matrix.ts";
import type { OptionValue } from "../../engine/packages/recipes/options.ts";
import type { AnswerList } from "../../engine/workspace/package-change.ts";
import { askOnce, useEngine } from "../session/engine.ts";
import { Button } from "../ui/Button.tsx";
import { Switch } from "../ui/Field.tsx";
import { Muted, Spacer, Toolbar } from "../ui/Layout.tsx";
import { notifyFailure } from "../ui/notices.ts";
import { Badge, counted, EmptyState, ToneIcon } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { answerTo, setAnswer } from "./answers.ts";
import { Faults } from "./Faults.tsx";
import { StaleMark } from "./StaleMark.tsx";
import { useRecipe } from "./use-recipe.ts";
import css from "./matrix.module.css";

/** More combinations than this would hold up the worker on each keystroke, so they are tried on request. */
const MAX_LIVE = 64;

const isVaried = ({ type }: OptionField): boolean => type === "bool" || type === "choice";

function valueCount({ type, choices, hasDefault, required }: OptionField): number {
  return (type === "bool" ? 2 : choices.length) + Number(!hasDefault && !required);
}

export default function MatrixView({ subject: { path } }: ViewProps): ReactNode {
  const { filled, form } = useRecipe(path);
  const varied = new Map(form?.listing.options?.filter(isVaried).map((option) => [option.id, option]));
  const held = (answers: AnswerList): AnswerList => answers.filter(([id]) => !varied.has(id));
  const request = { ...filled, answers: held(filled.answers), secrets: held(filled.secrets) };
  const isLive = [...varied.values()].reduce((count, option) => count * valueCount(option), 1) <= MAX_LIVE;
  const live = useEngine("optionMatrix", request, { enabled: form !== undefined && isLive });
  const [run, setRun] = useState<{ busy: boolean; matrix?: OptionMatrix }>({ busy: false });
  const [onlyFailing, setOnlyFailing] = useState(false);
  const current = isLive ? live : run.matrix;
  const matrix = useLastGood(current);
  if (!form) return null;

  const tryAll = async (): Promise<void> => {
    setRun({ ...run, busy: true });
    setRun({ busy: false, matrix: (await askOnce("optionMatrix", request).catch(notifyFailure)) ?? undefined });
  };
  const runButton = !isLive && (
    <Button icon={Play} disabled={run.busy || !form.listing.sound} onClick={() => void tryAll()}>
      {run.busy ? "Trying…" : "Try the combinations"}
    </Button>
  );
  if (!matrix || (!isLive && !current)) {
    return (
      (!isLive || !form.listing.sound) && (
        <EmptyState icon={Grid3x3} title="Nothing tried yet" actions={runButton}>
          {form.listing.sound ? "There are too many combinations to try as you type." : "Correct the recipe first."}
        </EmptyState>
      )
    );
  }

  const failing = matrix.rows.filter(({ errors }) => errors.length > 0);
  const recorded = new Map(form.installed?.answers);
  const inForm = matrix.options.map((id) => {
    const option = varied.get(id);
    const answer = option && answerTo(filled, option);
    return (answer === undefined ? recorded.get(id) : answer) ?? option?.default ?? null;
  });
  const load = ({ values }: MatrixRow): void => {
    for (const [column, id] of matrix.options.entries()) {
      if (varied.has(id)) setAnswer(path, varied.get(id)!, values[column]);
    }
  };
  return (
    <>
      <Toolbar>
        <b>{counted(matrix.rows.length, "combination")}</b>
        <Badge tone={failing.length > 0 ? "error" : "success"}>
          {failing.length > 0 ? counted(failing.length, "fails", "fail") : "All install"}
        </Badge>
        {matrix.pairwise && <Muted>Pairwise: there are over 4,096, so each two values meet at least once.</Muted>}
        {!isLive && <Muted>As of the last try.</Muted>}
        <Spacer />
        {failing.length > 0 && (
          <Switch checked={onlyFailing} onChange={({ target }) => setOnlyFailing(target.checked)}>
            Only failing
          </Switch>
        )}
        {runButton}
      </Toolbar>
      <Rows
        options={matrix.options}
        rows={onlyFailing && failing.length > 0 ? failing : matrix.rows}
        inForm={inForm}
        onLoad={load}
      />
      {matrix.unreached.length + matrix.diagnostics.length > 0 && (
        <div className={css.notes} tabIndex={0}>
          <Faults diagnostics={[...matrix.unreached, ...matrix.diagnostics]} />
        </div>
      )}
      {!current && <StaleMark />}
    </>
  );
}

interface RowsProps {
  readonly options: readonly string[];
  readonly rows: readonly MatrixRow[];
  readonly inForm: readonly OptionValue[];
  readonly onLoad: (row: MatrixRow) => void;
}

function Rows({ options, rows, inForm, onLoad }: RowsProps): ReactNode {
  return (
    <div className={css.scroller}>
      <div
        className={css.table}
        style={{ "--options": options.length } as object}
        role="table"
        aria-label="Combinations"
        aria-rowcount={rows.length + 1}
      >
        <div className={css.head} role="row" aria-rowindex={1}>
          {[...options, "Installs"].map((id, column) => (
            <span key={column} role="columnheader" title={id}>
              {id}
            </span>
          ))}
        </div>
        <VirtualList items={rows} rowHeight={28} varies role="rowgroup">
          {(row, index) => (
            <div
              className={css.row}
              role="row"
              aria-rowindex={index + 2}
              aria-current={row.values.every((value, column) => value === inForm[column])}
              onClick={() => onLoad(row)}
            >
              {row.values.map((value, column) => (
                <code key={column} role="cell" title={String(value)}>
                  {value === null ? <Muted>unanswered</Muted> : String(value)}
                </code>
              ))}
              <span role="cell">
                <button type="button" title="Load this combination in the form">
                  <ToneIcon tone={row.errors.length > 0 ? "error" : "success"} />
                  {row.errors.map(({ message }) => message).join(" ") || row.components.join(", ") || "Nothing"}
                </button>
              </span>
            </div>
          )}
        </VirtualList>
      </div>
    </div>
  );
}
