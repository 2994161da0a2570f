import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import type { SpecReport } from "../../worker/engine/queries/spec.ts";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { reveal } from "../state/cursor.ts";
import { baseName, openFile, showView } from "../state/screen.ts";
import { Button, LinkButton } from "../ui/Button.tsx";
import { Muted, Page, Row, Section, Table } from "../ui/Layout.tsx";
import { notify } from "../ui/notices.ts";
import { Badge, Callout } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import { Verdict } from "../views/Verdict.tsx";
import type { ViewProps } from "../views/view.ts";
import css from "./spec.module.css";

type Parsed = NonNullable<SpecReport["parsed"]>;

async function convert(path: string, target: string): Promise<void> {
  const announce = `Converted ${baseName(path)} to ${baseName(target)}.`;
  const { changes, diagnostics } = await perform(
    "convertSpec",
    { path },
    { announce, checkpoint: `Before converting ${path}` },
  );
  if (changes.length === 0) return;
  openFile(target);
  for (const { message } of diagnostics) notify(message);
}

export default function SpecView({ subject: { path } }: ViewProps): ReactNode {
  const report = useEngine("spec", { path }, { urgent: true });
  const shown = useLastGood(report?.parsed);
  if (!report) return null;
  const { errors, pastedKey, hasPolicy, convertsTo, parsed } = report;
  const stale = !parsed && <Badge tone="warning">Out of date</Badge>;
  const announce = "The spec now names a variable. Set it to the key where the agent runs.";
  return (
    <Page>
      <Verdict title={errors.length > 0 ? "Rejected" : "Valid"} error={errors[0]} />
      {pastedKey && (
        <Callout tone="warning">
          <p className={css.advice}>
            api_key seems to hold the key itself. A spec only names the variable that holds it.
          </p>
          <Button onClick={() => void perform("referToKey", { path }, { announce })}>Replace it with a variable</Button>
        </Callout>
      )}
      {shown && (
        <>
          <Section title="Needs" actions={stale}>
            <Needs needs={shown.needs} />
            {!hasPolicy && (
              <Muted>
                Without a <LinkButton onClick={() => showView("policy")}>policy</LinkButton>, no variable is read and
                placeholders stay as they are written.
              </Muted>
            )}
          </Section>
          <Section title="Written and resolved" actions={stale}>
            <Fields fields={shown.fields} />
          </Section>
        </>
      )}
      <Row>
        <Button icon={ArrowLeftRight} disabled={!parsed} onClick={() => void convert(path, convertsTo)}>
          Convert to {convertsTo.endsWith(".json") ? "JSON" : "YAML"}
        </Button>
      </Row>
    </Page>
  );
}

function Needs({ needs }: Pick<Parsed, "needs">): ReactNode {
  if (needs.length === 0) return <Muted>This spec reads no variable.</Muted>;
  return (
    <ul className={css.list} aria-label="Needs">
      {needs.map(({ name, secret, isSet, usedBy }) => (
        <li key={name}>
          <Row>
            <LinkButton onClick={() => void reveal(usedBy[0])}>
              <code>{name}</code>
            </LinkButton>
            <Badge tone={secret ? "warning" : undefined}>{secret ? "secret" : "variable"}</Badge>
            {isSet && <Badge tone="success">set for this visit</Badge>}
          </Row>
        </li>
      ))}
    </ul>
  );
}

function Fields({ fields }: Pick<Parsed, "fields">): ReactNode {
  return (
    <div className={css.fields}>
      <Table label="Written and resolved" columns={["Field", "Written", "Resolved"]}>
        {fields.map(({ name, written, resolved }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td>{written ?? <Muted>comes along</Muted>}</td>
            <td>
              {resolved === undefined || resolved === written ? (
                <Muted>{resolved === undefined ? "not resolved" : "the same"}</Muted>
              ) : (
                resolved
              )}
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
