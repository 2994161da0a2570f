import { Equal, GitCompareArrows, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import type { ReviewSection } from "../../engine/workspace/review/markdown.ts";
import { useGraphState } from "../graph/graph-state.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { ask, useEngine } from "../session/engine.ts";
import { Button, CopyButton } from "../ui/Button.tsx";
import { Muted, Page, Spacer, Toolbar } from "../ui/Layout.tsx";
import { usePaged } from "../ui/paging.tsx";
import { Badge, EmptyState } from "../ui/Status.tsx";
import { useBaseline } from "./baseline.ts";
import { BaselineMenu } from "./BaselineMenu.tsx";
import { Differences } from "./Differences.tsx";
import css from "./review.module.css";

export default function ReviewView(): ReactNode {
  const baseline = useBaseline((state) => state.baseline);
  const id = baseline?.id ?? "";
  const sections = useEngine("review", { id });
  const { shown, more } = usePaged(sections);
  if (sections === undefined) return null;
  if (!baseline || sections === null) {
    return (
      <EmptyState icon={GitCompareArrows} title="Review by meaning" actions={<BaselineMenu />}>
        See what changed since a checkpoint, or against another workspace, a link or a zip: resources, build order,
        settings, pipelines, needs and the release's identity.
      </EmptyState>
    );
  }
  const firstDrawn = sections.findIndex(isWorthDrawing);
  return (
    <>
      <Toolbar>
        <BaselineMenu name={baseline.name} />
        <Spacer />
        <CopyButton text={() => ask("reviewMarkdown", { id })}>Copy as Markdown</CopyButton>
      </Toolbar>
      {sections.length === 0 ? (
        <EmptyState icon={Equal} title="No differences">
          The two have the same files.
        </EmptyState>
      ) : (
        <Page>
          {shown.map((section, index) => (
            <ReviewedPart key={section.title} id={id} section={section} drawnAtFirst={index === firstDrawn} />
          ))}
          {more}
        </Page>
      )}
    </>
  );
}

function isWorthDrawing({ review, differences }: ReviewSection): boolean {
  return (
    review?.document.type === "deployment" &&
    differences.some(({ area }) => ["resource", "agent", "dependency", "order"].includes(area))
  );
}

function ReviewedPart({
  id,
  section,
  drawnAtFirst,
}: {
  id: string;
  section: ReviewSection & { total: number };
  drawnAtFirst: boolean;
}): ReactNode {
  const { title, note, review, differences, total } = section;
  const [chosen, setChosen] = useState<boolean>();
  const drawn = chosen ?? drawnAtFirst;
  const deployment =
    review?.document.type === "deployment" && review.status === "changed" ? review.document : undefined;
  return (
    <div className={css.part}>
      <div className={css.head}>
        <h3>{title}</h3>
        {note && (
          <Badge
            tone={
              review?.status === "changed"
                ? "warning"
                : review?.status === "added"
                  ? "success"
                  : review?.status === "removed"
                    ? "error"
                    : undefined
            }
          >
            {note}
          </Badge>
        )}
        <Spacer />
        {deployment && (
          <Button icon={Workflow} look="quiet" aria-pressed={drawn} onClick={() => setChosen(!drawn)}>
            On the graph
          </Button>
        )}
      </div>
      <div className={css.sides}>
        {differences.length > 0 && (
          <div>
            <Differences label={title} differences={differences} />
            {total > differences.length && (
              <Muted>and {total - differences.length} more, which the Markdown lists</Muted>
            )}
          </div>
        )}
        {deployment && drawn && <ReviewGraph id={id} document={deployment} />}
      </div>
    </div>
  );
}

function ReviewGraph({ id, document }: { id: string; document: DeploymentRef }): ReactNode {
  const state = useGraphState();
  const [selected, setSelected] = useState<string>();
  const drawing = useEngine("reviewGraph", { id, document, request: state.request });
  const legend = (
    <>
      <Badge tone="success">added</Badge>
      <Badge tone="warning">changed</Badge>
      <Badge tone="error">removed</Badge>
    </>
  );
  return (
    <div className={css.graph}>
      {drawing && (
        <GraphView
          name="review"
          drawing={drawing}
          state={state}
          selected={selected}
          onSelect={setSelected}
          tools={legend}
        />
      )}
    </div>
  );
}
