import { Bookmark, ClipboardPaste, X } from "lucide-react";
import type { ReactNode } from "react";
import type { FieldValue } from "../../engine/release/contract.ts";
import type { Comparison, ExpectedIdentity } from "../../engine/release/expected.ts";
import type { ReleaseReport } from "../../worker/engine/queries/release.ts";
import { reveal } from "../state/cursor.ts";
import { useScreen } from "../state/screen.ts";
import { Button, IconButton, LinkButton } from "../ui/Button.tsx";
import { Muted, Row, Section, Table } from "../ui/Layout.tsx";
import { promptFor } from "../ui/prompt.tsx";
import { Callout } from "../ui/Status.tsx";
import css from "./release.module.css";

export function useExpectedIdentity(path: string): ExpectedIdentity | undefined {
  return useScreen(({ expectedIdentities }) => expectedIdentities.find(([file]) => file === path)?.[1]);
}

function expectIdentity(path: string, expected: ExpectedIdentity | undefined): void {
  useScreen.setState(({ expectedIdentities }) => {
    const others = expectedIdentities.filter(([file]) => file !== path);
    return { expectedIdentities: expected ? [...others, [path, expected]] : others };
  });
}

function promptForIdentity(path: string): void {
  promptFor({
    title: "Compare with an identity",
    label: "Expected identity",
    confirm: "Compare",
    async onAnswer(answer) {
      const digits = /^(?:sha256:)?([\da-f]{64})$/.exec(answer.toLowerCase())?.[1];
      if (!digits) return "An identity is sha256: and 64 hexadecimal digits.";
      expectIdentity(path, { identity: `sha256:${digits}` });
      return undefined;
    },
  });
}

function explanation({ matches, difference }: Comparison): string {
  if (matches) return difference ? "Still matches. The edits were only formatting." : "Matches.";
  if (!difference) return "Does not match.";
  if (difference.kind === "sequence") return "Does not match. No field changed, but the blocks are in another order.";
  return `Does not match. These fields changed${difference.regrouped ? ", and blocks were moved" : ""}.`;
}

function written(value: FieldValue | undefined): ReactNode {
  return value === undefined ? <Muted>not there</Muted> : <code>{JSON.stringify(value)}</code>;
}

export function Expectation({ path, report }: { path: string; report: ReleaseReport }): ReactNode {
  const expected = useExpectedIdentity(path);
  const { admitted, source, comparison } = report;
  const changed = (expected && comparison?.difference?.fields) ?? [];
  const pin = (): void =>
    expectIdentity(path, { identity: admitted!.identity, canonical: admitted!.canonical, source });
  return (
    <Section
      title="Expected identity"
      actions={
        expected && (
          <IconButton icon={X} label="Forget the expected identity" onClick={() => expectIdentity(path, undefined)} />
        )
      }
    >
      {expected && (
        <Callout tone={comparison ? (comparison.matches ? "success" : "warning") : "info"}>
          <p role="status">
            {comparison ? explanation(comparison) : "Nothing to compare until the manifest is admitted."}
          </p>
          <code className={css.expected}>{expected.identity}</code>
        </Callout>
      )}
      {changed.length > 0 && (
        <div className={css.wrapping}>
          <Table label="Changed fields" columns={["Field", "Pinned", "Now"]}>
            {changed.map(({ path: field, before, after, at }) => (
              <tr key={field}>
                <td>{at ? <LinkButton onClick={() => void reveal(at)}>{field}</LinkButton> : field}</td>
                <td>{written(before)}</td>
                <td>{written(after)}</td>
              </tr>
            ))}
          </Table>
        </div>
      )}
      <Row>
        <Button icon={Bookmark} disabled={!admitted} onClick={pin}>
          Pin this identity
        </Button>
        <Button icon={ClipboardPaste} onClick={() => promptForIdentity(path)}>
          Paste one…
        </Button>
      </Row>
    </Section>
  );
}
