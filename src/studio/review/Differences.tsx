import type { ReactNode } from "react";
import type { Difference } from "../../engine/workspace/review/facts.ts";
import { reveal } from "../state/cursor.ts";
import { LinkButton } from "../ui/Button.tsx";
import css from "./review.module.css";

export function Differences({
  label: name,
  differences,
}: {
  label: string;
  differences: readonly Difference[];
}): ReactNode {
  return (
    <ul className={css.differences} aria-label={`Differences in ${name}`}>
      {differences.map(({ area, label, before, after, at }) => (
        <li key={`${area} ${label}`}>
          <small>{area}</small>
          <span>{at ? <LinkButton onClick={() => void reveal(at)}>{label}</LinkButton> : label}</span>
          <span>
            {before !== undefined && <del>{before}</del>}
            {after !== undefined && <ins>{after}</ins>}
          </span>
        </li>
      ))}
    </ul>
  );
}
