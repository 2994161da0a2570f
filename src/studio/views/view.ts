import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { useEngine } from "../session/engine.ts";
import { useScreen } from "../state/screen.ts";

export interface ViewProps {
  readonly subject: Subject;
}

/** One way of looking at the open file's document. */
export interface View {
  readonly id: string;
  /** On its tab. */
  readonly title: string;
  /** The accessible name of its region. */
  readonly region: string;
  readonly icon: LucideIcon;
  /** `lower` views get a pane of their own, below the others. */
  readonly pane?: "lower";
  /** A drawing, which gets the larger share of a column of pinned views. */
  readonly roomy?: true;
  appliesTo(subject: Subject): boolean;
  /** Loaded with `lazy`, but for the graph. It stays mounted while the document is the same, and fills a flex column. */
  readonly Component: ComponentType<ViewProps>;
}

export function useSubject(path: string | undefined): Subject | undefined {
  const stack = useScreen((screen) => screen.stack);
  return useEngine("subject", { path: path ?? "", stack });
}
