import type { LinkState } from "../../exchange/link/link.ts";
import type { AnswerBook, Screen } from "../state/screen.ts";

/** What a link carries of the sender's screen. */
export function linkStateOf(name: string, { open, preferredViews, stack, core, answers }: Screen): LinkState {
  return { name, openFile: open, view: preferredViews[0], earlierViews: preferredViews.slice(1), stack, core, answers };
}

export function screenOf({ openFile, view, earlierViews = [], stack, core, answers = {} }: LinkState): Partial<Screen> {
  return {
    open: openFile,
    preferredViews: view === undefined ? [] : [view, ...earlierViews],
    stack,
    core,
    answers: Object.fromEntries(Object.entries(answers).filter(([, each]) => areAnswers(each))) as AnswerBook,
  };
}

function areAnswers(json: unknown): boolean {
  const isAnswer = (value: unknown): boolean => value === null || ["string", "boolean"].includes(typeof value);
  return typeof json === "object" && json !== null && Object.values(json).every(isAnswer);
}
