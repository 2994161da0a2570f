import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { notifyFailure } from "./notices.ts";
import css from "./controls.module.css";

interface ButtonProps extends ComponentProps<"button"> {
  readonly icon?: LucideIcon;
  readonly look?: "plain" | "primary" | "quiet" | "danger";
}

export function Button({ icon: Icon, look = "plain", children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={css.button} data-look={look} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <button type="button" className={css.iconButton} aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}

/** Text that acts when clicked, such as a place in a file. */
export function LinkButton(props: ComponentProps<"button">): ReactNode {
  return <button type="button" className={css.link} {...props} />;
}

const COPIED_MS = 1500;

/** With `children` it is a full button, and otherwise an icon named by `label`. */
export function CopyButton({
  text,
  label = "Copy",
  children,
}: {
  text: string | (() => Promise<string>);
  label?: string;
  children?: ReactNode;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof text === "string" ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  };
  const props = { icon: copied ? Check : Copy, onClick: () => void copy().catch(notifyFailure) };
  return children ? <Button {...props}>{children}</Button> : <IconButton label={label} {...props} />;
}
