import { create } from "zustand";
import type { Visit } from "../../engine/workspace/survey.ts";
import type { SaveState, WorkspaceInfo } from "../../worker/storage/api.ts";

/** What the tab has open. Only `writable` accepts changes; `elsewhere` is open for writing in another tab. */
export type OpenWorkspace =
  | { readonly state: "loading" }
  | { readonly state: "writable" | "elsewhere"; readonly id: string; readonly name: string }
  | { readonly state: "unavailable"; readonly title: string; readonly reason: string };

interface Session {
  readonly workspace: OpenWorkspace;
  /** Counts up each time a workspace is loaded, so that everything that belongs to the last one starts afresh. */
  readonly generation: number;
  readonly save: SaveState | "saving";
  /** Other workspaces whose latest changes are only in this tab's memory. */
  readonly stranded: readonly WorkspaceInfo[];
  /** Whether anything was changed or imported in this visit. */
  readonly hasWork: boolean;
  /** Variables and switches for this visit. They live in memory only. */
  readonly visit: Visit;
}

export const useSession = create<Session>(() => ({
  workspace: { state: "loading" },
  generation: 0,
  save: "saving",
  stranded: [],
  hasWork: false,
  visit: { environment: new Map(), requireEnvironment: false },
}));

export function useWritable(): boolean {
  return useSession(({ workspace }) => workspace.state === "writable");
}

/** Whether closing the page now would lose something. */
export function hasUnstoredWork({ workspace, save, stranded, hasWork }: Session): boolean {
  const isBehind =
    workspace.state === "writable" ? save !== "saved" : workspace.state === "elsewhere" && save === "failed";
  return hasWork && (isBehind || stranded.length > 0);
}

export function showUnavailable(why: { title: string; reason: string }): void {
  useSession.setState({ workspace: { state: "unavailable", ...why } });
}
