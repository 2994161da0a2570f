import { create } from "zustand";
import type { Plan } from "../../engine/files/plan.ts";

export interface Notice {
  readonly id: number;
  readonly message: string;
  readonly tone?: "success" | "error";
  readonly action?: { readonly label: string; readonly run: () => void };
}

const SHOWN_MS = 7000;
const MAX_SHOWN = 3;

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

let lastId = 0;

export function notify(message: string, options: Pick<Notice, "tone" | "action"> = {}): void {
  const id = ++lastId;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((each) => each.message !== message).slice(1 - MAX_SHOWN), { id, message, ...options }],
  }));
  setTimeout(() => dismiss(id), options.tone === "error" ? 2 * SHOWN_MS : SHOWN_MS);
}

/** What a plan that was carried out has to add. */
export function notifyRemarks({ changes, diagnostics }: Plan): void {
  for (const { severity, message } of changes.length > 0 ? diagnostics : [])
    notify(message, { tone: severity === "warning" ? "error" : undefined });
}

export function notifyFailure(thrown: unknown): void {
  notify(`Something went wrong: ${thrown instanceof Error ? thrown.message : String(thrown)}`, { tone: "error" });
}

export function dismiss(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}
