import { type Plan, planBetween } from "../../files/plan.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { withEdits } from "../names/rewrite.ts";
import type { Spot } from "../spot.ts";

/** One way to mend a problem. It is planned only once it is chosen. */
export interface Fix {
  readonly title: string;
  readonly plan: () => Plan;
}

/** A problem, and the key or value that it is about. */
export interface Fault {
  readonly workspace: Workspace;
  readonly diagnostic: Diagnostic;
  readonly at: Span;
  readonly spot: Spot;
}

export function replacing({ tree }: Workspace, title: string, { file, start, end }: Span, text: string): Fix {
  return { title, plan: () => planBetween(tree, withEdits(tree, file, [{ start, end, text }])) };
}
