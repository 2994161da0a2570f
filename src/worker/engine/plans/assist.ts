import { planRename } from "../../../engine/assist/names/rename.ts";
import { type Plan, refusal } from "../../../engine/files/plan.ts";
import { type Diagnostic, error } from "../../../engine/text/diagnostic.ts";
import type { Span } from "../../../engine/text/span.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";
import { currentFixes, type EditorCursor, spanAt } from "../queries/assist.ts";

export const assistPlans = {
  /** `at` is any mention of the name. */
  renameSymbol: (workspace: Workspace, { at, name }: { at: Span; name: string }): Plan =>
    planRename(workspace, at, name),

  renameAtCursor: (workspace: Workspace, { name, ...cursor }: EditorCursor & { name: string }): Plan =>
    planRename(workspace, spanAt(workspace, cursor), name),

  applyFix(workspace: Workspace, { problem, title }: { problem: Diagnostic; title: string }): Plan {
    const fix = currentFixes(workspace, problem).find((each) => each.title === title);
    return (
      fix?.plan() ??
      refusal(error("fix.outdated", "The text has changed since this fix was offered. Ask for it again."))
    );
  },
} satisfies Handlers<Plan>;
