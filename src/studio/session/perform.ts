import type { PlanArgs, PlanName, PlanResult, Prepared } from "../../worker/engine/api.ts";
import { forgetPaths } from "../state/screen.ts";
import { notify } from "../ui/notices.ts";
import { untilCurrent } from "./engine.ts";
import { dispatch } from "./saving.ts";
import { useSession } from "./session.ts";
import { latestSteps, type Step } from "./steps.ts";
import { storageWorker } from "./workers.ts";

export interface Applied {
  readonly step: Step;
  readonly direction: "do" | "undo" | "redo";
  readonly prepared: Prepared;
}

interface PerformOptions {
  /** Keeps the state before the change in History, under this label. */
  readonly checkpoint?: string;
  /** Says so in a notice with an Undo button. */
  readonly announce?: string;
  /** The caller shows a refusal itself. */
  readonly quiet?: boolean;
}

export const journal: { done: Step[]; undone: Step[] } = { done: [], undone: [] };
export const appliedListeners = new Set<(applied: Applied) => void>();

useSession.subscribe((session, earlier) => {
  if (session.generation !== earlier.generation) Object.assign(journal, { done: [], undone: [] });
});

/** Plans a change against the latest text and applies it whole. It changed nothing if the plan has no `changes`. */
export async function perform<Name extends PlanName>(
  name: Name,
  args: PlanArgs<Name>,
  options: PerformOptions = {},
): Promise<PlanResult<Name>> {
  const prepared = await prepare(name, args, options.quiet);
  const step = { changes: prepared.plan.changes };
  if (step.changes.length > 0) {
    const { checkpoint, announce } = options;
    if (checkpoint) void storageWorker.call((storage) => storage.checkpoint(checkpoint));
    commit({ step, direction: "do", prepared });
    Object.assign(journal, { done: latestSteps([...journal.done, step]), undone: [] });
    for (const { code, message } of prepared.plan.diagnostics) if (code === "edit.unshared") notify(message);
    if (announce) notify(announce, { action: { label: "Undo", run: () => void replay("undo", step) } });
  }
  return prepared.plan as PlanResult<Name>;
}

/** Undoes or redoes a step, by default the nearest. It is refused if that would overwrite later work. */
export async function replay(direction: "undo" | "redo", chosen?: Step): Promise<void> {
  const [from, to] = direction === "undo" ? (["done", "undone"] as const) : (["undone", "done"] as const);
  const step = chosen ?? journal[from].at(-1);
  if (!step) return;
  const prepared = await prepare(direction, step.changes);
  if (prepared.plan.changes.length === 0) return;
  commit({ step, direction, prepared });
  journal[from] = journal[from].filter((each) => each !== step);
  journal[to].push(step);
}

async function prepare(name: PlanName, args: unknown, quiet = false): Promise<Prepared> {
  const plannedIn = useSession.getState().generation;
  const prepared = await untilCurrent((engine) => engine.prepare(name, args));
  const { workspace, generation } = useSession.getState();
  if (workspace.state !== "writable" || generation !== plannedIn) {
    const why = workspace.state === "elsewhere" ? "is being edited in another tab" : "is no longer open";
    notify(`This workspace ${why}, so nothing was changed.`, { tone: "error" });
    return { plan: { ...prepared.plan, changes: [] }, edits: new Map() };
  }
  const fault = prepared.plan.diagnostics.find(({ severity }) => severity === "error");
  if (fault && !quiet) notify(fault.message, { tone: "error" });
  return prepared;
}

/** Runs in the same task as the reply that it is for, so no keystroke can come between the plan and its effect. */
function commit(applied: Applied): void {
  const { changes } = applied.prepared.plan;
  dispatch({ kind: "changes", changes: changes.map(({ path, after }) => ({ path, after })) });
  for (const listener of appliedListeners) listener(applied);
  forgetPaths(changes);
}
