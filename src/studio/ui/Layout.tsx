import type { ReactNode } from "react";
import css from "./content.module.css";

interface Parent {
  readonly children?: ReactNode;
}

/** The padded, scrolling body of a view. It takes the keyboard, so that it can be scrolled without a mouse. */
export function Page({ children }: Parent): ReactNode {
  return (
    <div className={css.page} tabIndex={0}>
      {children}
    </div>
  );
}

export function Section({ title, actions, children }: Parent & { title: ReactNode; actions?: ReactNode }): ReactNode {
  return (
    <div className={css.section}>
      <div className={css.sectionHead}>
        <h3>{title}</h3>
        {actions}
      </div>
      {children}
    </div>
  );
}

/** A strip of controls at the top or the bottom of a view. */
export function Toolbar({ children }: Parent): ReactNode {
  return <div className={css.toolbar}>{children}</div>;
}

export function Row({ children }: Parent): ReactNode {
  return <div className={css.row}>{children}</div>;
}

/** Pushes what follows it in a row to the far end. */
export function Spacer(): ReactNode {
  return <span className={css.spacer} />;
}

export function Muted({ children }: Parent): ReactNode {
  return <span className={css.muted}>{children}</span>;
}

export function CodeBlock({ children }: Parent): ReactNode {
  return (
    <pre className={css.code} tabIndex={0}>
      {children}
    </pre>
  );
}

/** `children` are its rows. */
export function Table({ label, columns, children }: Parent & { label: string; columns: readonly string[] }): ReactNode {
  return (
    <table className={css.table} aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
