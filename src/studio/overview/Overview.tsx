import { CircleCheck, CircleX, FolderOpen, GitCompareArrows, ListChecks, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Obstacles } from "../../engine/workspace/overview.ts";
import type { Overview as Summary } from "../../worker/engine/queries/overview.ts";
import { DOCUMENT_LOOKS } from "../files/FileIcon.tsx";
import { newDocumentCommands } from "../files/new-documents.ts";
import { createFrom } from "../packages/actions.tsx";
import { useProblems } from "../problems/use-problems.ts";
import { useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { reveal } from "../state/cursor.ts";
import { openFile, showView, useScreen } from "../state/screen.ts";
import { pickFolder } from "../transfer/pickers.ts";
import { Button } from "../ui/Button.tsx";
import { Muted, Page, Row, Section } from "../ui/Layout.tsx";
import { usePaged } from "../ui/paging.tsx";
import { Badge, counted, EmptyState, ToneIcon } from "../ui/Status.tsx";
import { Examples } from "./Examples.tsx";
import css from "./overview.module.css";

export default function Overview(): ReactNode {
  const overview = useEngine("overview", undefined);
  const counts = useProblems()?.counts;
  const { shown, more } = usePaged(overview?.documents.toSorted((a, b) => Math.sign(b.errors) - Math.sign(a.errors)));
  if (!overview || !counts) return null;
  const { documents, elsewhere } = overview;
  return (
    <Page>
      <div className={css.column}>
        {documents.length === 0 ? (
          <EmptyState icon={FolderOpen} title="No documents yet" actions={<WaysToStart />}>
            Import a folder or a zip, and its deployments, packages, releases and agent specs are found by themselves.
            Or start one here.
          </EmptyState>
        ) : (
          <>
            <Verdict overview={overview} errors={counts.error} warnings={counts.warning} />
            <Section title="Documents">
              <ul className={css.documents}>
                {shown.map((state) => (
                  <DocumentCard key={`${state.document.path} ${state.document.name}`} state={state} />
                ))}
              </ul>
              {more}
            </Section>
          </>
        )}
        {elsewhere.listed.length > 0 && (
          <Section title="Elsewhere">
            <Faults obstacles={elsewhere} />
          </Section>
        )}
        <Section title="Examples">
          <Examples />
        </Section>
      </div>
    </Page>
  );
}

function WaysToStart(): ReactNode {
  const writable = useWritable();
  const starts = [
    ...newDocumentCommands,
    ...(["repository", "core"] as const).map((type) => ({
      title: `New ${type}`,
      icon: DOCUMENT_LOOKS[type].icon,
      run: () => createFrom(type),
    })),
  ];
  return (
    <div className={css.starts}>
      <Button look="primary" icon={FolderOpen} onClick={() => void pickFolder()}>
        Choose a folder
      </Button>
      <Row>
        {starts.map(({ title, icon, run }) => (
          <Button key={title} icon={icon} disabled={!writable} onClick={() => run()}>
            {title}
          </Button>
        ))}
      </Row>
    </div>
  );
}

function Verdict({
  overview: { documents, needs },
  errors,
  warnings,
}: {
  overview: Summary;
  errors: number;
  warnings: number;
}): ReactNode {
  const [tone, Icon, title] =
    errors > 0
      ? (["error", CircleX, `Not ready: ${counted(errors, "error")} to mend`] as const)
      : warnings > 0
        ? (["warning", TriangleAlert, `Accepted, with ${counted(warnings, "warning")} to look at`] as const)
        : (["success", CircleCheck, "Ready to ship"] as const);
  const outside =
    needs.total === 0
      ? "nothing"
      : `${counted(needs.total, "value")}${needs.secrets > 0 ? `, ${needs.secrets} of them secret,` : ""}`;
  return (
    <div className={css.verdict} data-tone={tone}>
      <Icon />
      <div>
        <h2>{title}</h2>
        <Muted>
          {counted(documents.length, "document")} checked. The workspace expects {outside} from outside.
        </Muted>
      </div>
      <Row>
        <Button icon={ListChecks} onClick={() => showView("needs")}>
          See needs
        </Button>
        <Button icon={GitCompareArrows} onClick={() => showView("review")}>
          Review changes
        </Button>
      </Row>
    </div>
  );
}

function DocumentCard({ state }: { state: Summary["documents"][number] }): ReactNode {
  const { document, summary, file, errors, warnings } = state;
  const { icon: Icon, colour, noun } = DOCUMENT_LOOKS[document.type];
  const open = (): void => {
    if (document.name !== undefined) useScreen.setState({ stack: document.name });
    openFile(file);
  };
  return (
    <li>
      <button type="button" className={css.document} onClick={open}>
        <span className={css.icon} style={{ color: colour }}>
          <Icon />
        </span>
        <span className={css.names}>
          <b>
            {document.path || "(top folder)"} {document.name !== undefined && <Badge>{document.name}</Badge>}
          </b>
          <Muted>
            {noun} · {summary}
          </Muted>
        </span>
        {errors > 0 && <Badge tone="error">{counted(errors, "error")}</Badge>}
        {warnings > 0 && <Badge tone="warning">{counted(warnings, "warning")}</Badge>}
        {errors + warnings === 0 && <Badge tone="success">Passes</Badge>}
      </button>
      <Faults obstacles={state} />
    </li>
  );
}

function Faults({ obstacles: { listed, errors, warnings } }: { obstacles: Obstacles }): ReactNode {
  if (listed.length === 0) return null;
  return (
    <ul className={css.faults}>
      {listed.map(({ severity, message, at }, index) => (
        <li key={index}>
          <button type="button" onClick={() => void reveal(at)}>
            <ToneIcon tone={severity} />
            <span>{message}</span>
          </button>
        </li>
      ))}
      {errors + warnings > listed.length && (
        <li>
          <Muted>and {errors + warnings - listed.length} more, under Problems</Muted>
        </li>
      )}
    </ul>
  );
}
