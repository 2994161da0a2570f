import type { ReactNode } from "react";
import type { Budgets } from "../../engine/release/acl/budgets.ts";
import type { ReleaseReport } from "../../worker/engine/queries/release.ts";
import { useEngine } from "../session/engine.ts";
import { CopyButton } from "../ui/Button.tsx";
import { CodeBlock, Muted, Page, Section } from "../ui/Layout.tsx";
import { Badge } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import { Verdict } from "../views/Verdict.tsx";
import type { ViewProps } from "../views/view.ts";
import { Expectation, useExpectedIdentity } from "./Expectation.tsx";
import { RuntimeSection } from "./RuntimeSection.tsx";
import { Summary } from "./Summary.tsx";
import css from "./release.module.css";

const BUDGET_NAMES: Record<keyof Budgets, string> = {
  documentBytes: "File, in bytes",
  tokenBytes: "Longest token, in bytes",
  nestingDepth: "Nesting depth",
  collectionItems: "Largest block or list",
};

export default function IdentityView({ subject: { path } }: ViewProps): ReactNode {
  const report = useEngine("release", { path, expected: useExpectedIdentity(path) }, { urgent: true });
  const shown = useLastGood(report?.admitted && report);
  if (!report) return null;
  const { admitted, diagnostics } = report;
  const stale = !admitted && <Badge tone="warning">Out of date</Badge>;
  const error = diagnostics.find(({ severity }) => severity === "error");
  return (
    <Page>
      <div className={css.top}>
        <Verdict title={admitted ? (error ? "Admitted, but not compatible" : "Admitted") : "Rejected"} error={error} />
        {/* An identity is never shown stale: it could be taken for that of the text. */}
        <div className={css.identity}>
          {admitted ? <code>{admitted.identity}</code> : <Muted>A manifest has an identity once it is admitted.</Muted>}
          {admitted && <CopyButton label="Copy the identity" text={admitted.identity} />}
        </div>
        <Muted>
          Admission shows that the manifest is well formed. It does not prove that the release can be deployed: the
          image, its provenance and its secrets are not looked at.
        </Muted>
      </div>
      <Expectation path={path} report={report} />
      {shown?.admitted && (
        <>
          <Section title="Summary" actions={stale}>
            <Summary manifest={shown.admitted.manifest} />
          </Section>
          <RuntimeSection
            path={path}
            manifest={shown.admitted.manifest}
            compatibility={shown.compatibility}
            stale={stale}
          />
          <Section
            title="Canonical text"
            actions={stale || <CopyButton label="Copy the canonical text" text={shown.admitted.canonical} />}
          >
            <CodeBlock>{shown.admitted.canonical}</CodeBlock>
          </Section>
        </>
      )}
      <Section title="Budgets">
        <BudgetMeters report={report} />
      </Section>
    </Page>
  );
}

function BudgetMeters({ report: { used, budgets } }: { report: ReleaseReport }): ReactNode {
  return (
    <dl className={css.facts}>
      {(Object.entries(BUDGET_NAMES) as [keyof Budgets, string][]).map(([key, name]) => (
        <div key={key}>
          <dt>{name}</dt>
          <dd className={css.budget} data-over={used[key] > budgets[key]}>
            <progress aria-label={name} value={used[key]} max={budgets[key]} />
            {used[key].toLocaleString("en")} of {budgets[key].toLocaleString("en")}
          </dd>
        </div>
      ))}
    </dl>
  );
}
