import { ChevronDown, ChevronUp, Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../worker/engine/queries/problems.ts";
import { useEngine } from "../session/engine.ts";
import { reveal } from "../state/cursor.ts";
import { useScreen } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";
import { Muted, Spacer } from "../ui/Layout.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { Badge, counted, ToneIcon } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { applyFix } from "./apply-fix.ts";
import { useProblems } from "./use-problems.ts";
import css from "./problems.module.css";

/** Closed, it is one line that shows the first problem. It cannot be closed where it `fills` the screen. */
export function ProblemsPane({ fills = false }: { fills?: boolean }): ReactNode {
  const problems = useProblems();
  const isOpen = useScreen(({ problemsOpen }) => fills || problemsOpen === true);
  const { error = 0, warning = 0, info = 0 } = problems?.counts ?? {};
  const total = error + warning + info;
  return (
    <section className={css.pane} aria-label="Problems" data-open={isOpen}>
      <div className={css.head}>
        <h2>Problems</h2>
        {error > 0 && <Badge tone="error">{counted(error, "error")}</Badge>}
        {warning > 0 && <Badge tone="warning">{counted(warning, "warning")}</Badge>}
        {info > 0 && <Badge>{counted(info, "note")}</Badge>}
        {problems && total === 0 && <Badge tone="success">None</Badge>}
        {problems && total > problems.listed.length && (
          <Muted>The first {counted(problems.listed.length, "is", "are")} listed.</Muted>
        )}
        <Spacer />
        {!fills && (
          <IconButton
            icon={isOpen ? ChevronDown : ChevronUp}
            label={isOpen ? "Hide problems" : "Show problems"}
            onClick={() => useScreen.setState({ problemsOpen: !isOpen })}
          />
        )}
      </div>
      {problems && total === 0 && <p className={css.none}>Every document in this workspace passes its checks.</p>}
      {problems && total > 0 && (
        <VirtualList items={problems.listed} rowHeight={26} varies>
          {(problem) => <ProblemRow problem={problem} />}
        </VirtualList>
      )}
    </section>
  );
}

function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { severity, message, code, at, range } = problem;
  return (
    <div className={css.row}>
      <button type="button" className={css.problem} onClick={() => void reveal(at)}>
        <ToneIcon tone={severity} />
        <span>
          {message} <code>{code}</code>
        </span>
        <small>
          {at?.file}
          {range && `:${range.from.line}`}
        </small>
      </button>
      <Fixes problem={problem} />
    </div>
  );
}

/** Only the rows in sight ask for their fixes. */
function Fixes({ problem }: { problem: Problem }): ReactNode {
  const titles = useEngine("fixTitles", problem) ?? [];
  if (titles.length === 0) return null;
  return (
    <Menu align="end" trigger={<IconButton icon={Lightbulb} label="Quick fix" />}>
      {titles.map((title) => (
        <MenuItem key={title} onSelect={() => void applyFix(problem, title)}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  );
}
