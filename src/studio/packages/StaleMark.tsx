import type { ReactNode } from "react";
import { Badge } from "../ui/Status.tsx";
import css from "./packages.module.css";

/** Floats over a view, so that nothing moves when it comes and goes. */
export function StaleMark(): ReactNode {
  return (
    <span className={css.stale}>
      <Badge tone="warning">Out of date: the recipe has errors</Badge>
    </span>
  );
}
