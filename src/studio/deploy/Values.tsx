import { Fragment, type ReactNode, useState } from "react";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import type { NodePath } from "../../engine/yaml/node.ts";
import type { Located } from "../../worker/engine/queries/deploy-values.ts";
import { useEngine } from "../session/engine.ts";
import { baseName } from "../state/screen.ts";
import { LinkButton } from "../ui/Button.tsx";
import { Muted, Section } from "../ui/Layout.tsx";
import { Badge } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import { Stale, useListing } from "./listing.tsx";
import { revealIn } from "./stack.tsx";
import css from "./deploy.module.css";

interface ValuesProps {
  readonly title: string;
  readonly deployment: DeploymentRef;
  /** Settings after loading and expansion, instead of the merged document. */
  readonly expanded?: boolean;
  readonly revealed?: boolean;
  readonly actions?: ReactNode;
}

const EFFECTS = { sets: "sets it", merged: "merged", overridden: "overridden", ignored: "empty, so ignored" };

/** A deployment's values as an outline, each of which answers "why?". */
export function Values({ title, deployment, expanded = false, revealed = false, actions }: ValuesProps): ReactNode {
  const { layers } = deployment;
  const { listing, filter, more } = useListing(`Filter the ${title.toLowerCase()}`);
  const answer = useEngine("deploymentValues", { layers, expanded, revealed, ...listing });
  const values = useLastGood(answer?.values);
  const [asked, setAsked] = useState<string>();
  // Layers in different folders may share a name.
  const shortName = (file: string): string =>
    layers.some((layer) => layer !== file && baseName(layer) === baseName(file)) ? file : baseName(file);
  return (
    <Section
      title={title}
      actions={
        <>
          {actions}
          {filter}
        </>
      }
    >
      {answer && !answer.values && (
        <div>
          <Stale />
        </div>
      )}
      {values?.rows.length === 0 && <Muted>{listing.search === "" ? "There are none." : "Nothing matches."}</Muted>}
      <ul className={css.values} aria-label={title}>
        {values?.rows.map(({ path, depth, label, value, at, expanded: isExpanded }) => {
          const id = JSON.stringify(path);
          return (
            <li key={id}>
              <button
                type="button"
                aria-label={`${path.join(".")}${value === undefined ? "" : `: ${value}`}. Why?`}
                aria-expanded={id === asked}
                style={{ paddingLeft: 8 + 14 * depth }}
                onClick={() => setAsked(id === asked ? undefined : id)}
              >
                <code>
                  <b>{label}:</b> <span data-expanded={isExpanded}>{value}</span>
                </code>
                {value !== undefined && at.file !== deployment.path && <Badge tone="info">{shortName(at.file)}</Badge>}
                <small>why?</small>
              </button>
              {id === asked && <Why deployment={deployment} path={path} revealed={revealed} />}
            </li>
          );
        })}
      </ul>
      {values?.more && more}
    </Section>
  );
}

function Why({
  deployment,
  path,
  revealed,
}: {
  deployment: DeploymentRef;
  path: NodePath;
  revealed: boolean;
}): ReactNode {
  const why = useLastGood(useEngine("whyValue", { layers: deployment.layers, path, revealed }));
  if (!why) return null;
  const link = ({ at, line }: Located): ReactNode => (
    <LinkButton onClick={() => revealIn(deployment, at, true)}>
      {at.file}:{line}
    </LinkButton>
  );
  return (
    <div className={css.why} role="note" aria-label={`Why ${path.join(".")}`}>
      {why.loadedBy && (
        <>
          {link(why.loadedBy)}
          <Muted>names the file that holds it</Muted>
        </>
      )}
      {why.origins.map((origin) => (
        <Fragment key={`${origin.at.file} ${origin.at.start}`}>
          {link(origin)}
          <span>
            <code data-effect={origin.effect}>{origin.written}</code>{" "}
            <Badge tone={origin.effect === "sets" ? "success" : undefined}>{EFFECTS[origin.effect]}</Badge>
          </span>
        </Fragment>
      ))}
      {why.steps.map(({ reference, result }, index) => (
        <Fragment key={index}>
          <code>{reference}</code>
          <span>
            <Muted>{result === undefined ? "is not known here" : "gives"}</Muted> <code>{result}</code>
          </span>
        </Fragment>
      ))}
      <Muted>In the end</Muted>
      <code>{why.value}</code>
    </div>
  );
}
