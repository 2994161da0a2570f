import type { ReactNode } from "react";
import type { Diagnostic } from "../../engine/text/diagnostic.ts";
import { reveal } from "../state/cursor.ts";
import { ToneIcon } from "../ui/Status.tsx";
import css from "./views.module.css";

/** One line, whatever it says, so that nothing below it moves while the user types. */
export function Verdict({
  title,
  error,
  children,
}: {
  title: string;
  error?: Diagnostic;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={css.verdict}>
      <ToneIcon tone={error ? "error" : "success"} />
      <h3>{title}</h3>
      <span>
        {error && (
          <button type="button" title={error.message} onClick={() => void reveal(error.at)}>
            {error.message}
          </button>
        )}
      </span>
      {children}
    </div>
  );
}
