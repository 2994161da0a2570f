import type { ReactNode } from "react";
import type { Span } from "../../engine/text/span.ts";
import type { DeploymentPicture } from "../../worker/engine/queries/deploy.ts";
import { showView } from "../state/screen.ts";
import { LinkButton } from "../ui/Button.tsx";
import css from "./deploy.module.css";

interface BuildOrderProps {
  readonly picture: DeploymentPicture;
  readonly selected: string | undefined;
  readonly onSelect: (id: string, at: Span) => void;
}

/** A strip of fixed height, so that the graph above it holds still. */
export function BuildOrder({ picture: { order, ordered }, selected, onSelect }: BuildOrderProps): ReactNode {
  return (
    <div className={css.buildOrder}>
      <h3>Build order</h3>
      <ol aria-label="Build order">
        {order.map(({ id, name, at }) => (
          <li key={id}>
            <button type="button" aria-pressed={id === selected} onClick={() => onSelect(id, at)}>
              {name}
            </button>
          </li>
        ))}
      </ol>
      {ordered > order.length && (
        <LinkButton onClick={() => showView("order")}>All {ordered.toLocaleString("en")}</LinkButton>
      )}
    </div>
  );
}
