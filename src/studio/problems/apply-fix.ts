import type { Diagnostic } from "../../engine/text/diagnostic.ts";
import { perform } from "../session/perform.ts";
import { useScreen } from "../state/screen.ts";
import { notify, notifyRemarks } from "../ui/notices.ts";

/** Says which files changed out of sight, and what is left for the user to do. */
export async function applyFix(problem: Diagnostic, title: string): Promise<void> {
  const plan = await perform("applyFix", { problem, title });
  const { open } = useScreen.getState();
  const unseen = plan.changes.filter(({ path, after }) => path !== open && after?.kind === "file");
  if (unseen.length > 0) notify(`Wrote ${unseen.map(({ path }) => path).join(", ")}.`);
  notifyRemarks(plan);
}
