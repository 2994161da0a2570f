import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import css from "./content.module.css";

export type Tone = "error" | "warning" | "info" | "success";

const ICONS = { error: CircleX, warning: TriangleAlert, info: Info, success: CircleCheck };

export function ToneIcon({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className={css.toneIcon} data-tone={tone} role="img" aria-label={tone} />;
}

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={css.badge} data-tone={tone}>
      {children}
    </span>
  );
}

export function Callout({
  tone,
  actions,
  children,
}: {
  tone: Tone;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={css.callout} data-tone={tone}>
      <ToneIcon tone={tone} />
      <div>{children}</div>
      {actions}
    </div>
  );
}

/** What an empty place is for, and what to do about it. */
export function EmptyState({
  icon: Icon,
  title,
  actions,
  children,
}: {
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={css.empty}>
      <Icon />
      <h3>{title}</h3>
      <p>{children}</p>
      <div className={css.row}>{actions}</div>
    </div>
  );
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}
