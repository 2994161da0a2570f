import type { ReactNode } from "react";
import css from "./shell.module.css";

/** The heading of a sidebar panel; `children` are its buttons. */
export function SidebarHead({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className={css.sidebarHead}>
      <h2>{title}</h2>
      {children}
    </div>
  );
}
