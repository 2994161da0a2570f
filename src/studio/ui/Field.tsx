import { type ComponentProps, type ReactNode, useId } from "react";
import css from "./controls.module.css";

export interface ControlProps {
  readonly id: string;
  readonly "aria-describedby": string;
  readonly "aria-invalid": boolean;
}

interface FieldProps {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly error?: string;
  readonly children: (control: ControlProps) => ReactNode;
}

/** A control with its label, hint and error. The control's accessible name is exactly `label`. */
export function Field({ label, hint, error, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={css.field}>
      <div className={css.fieldHead}>
        <label htmlFor={id}>{label}</label>
      </div>
      {children({
        id,
        "aria-describedby": `${id}-notes`,
        "aria-invalid": error !== undefined,
      })}
      <div id={`${id}-notes`} className={css.notes}>
        {error && <p className={css.error}>{error}</p>}
        {hint && <p>{hint}</p>}
      </div>
    </div>
  );
}

export function Input(props: ComponentProps<"input">): ReactNode {
  return <input className={css.input} spellCheck={false} autoComplete="off" {...props} />;
}

export function TextArea(props: ComponentProps<"textarea">): ReactNode {
  return <textarea className={css.input} spellCheck={false} {...props} />;
}

export function Select(props: ComponentProps<"select">): ReactNode {
  return <select className={css.input} {...props} />;
}

/** With `children` it brings its own label. */
export function Switch({ children, ...props }: ComponentProps<"input">): ReactNode {
  const control = <input type="checkbox" role="switch" className={css.switch} {...props} />;
  return children ? (
    <label className={css.switchLabel}>
      {control}
      {children}
    </label>
  ) : (
    control
  );
}
