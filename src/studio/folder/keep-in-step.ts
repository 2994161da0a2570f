import type { Side } from "../../exchange/reconcile.ts";
import type { LinkedFolder, Pass } from "../../worker/folder/sync.ts";
import { askOnce } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";

declare global {
  interface FileSystemHandle {
    queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
    requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

const AFTER_EDIT_MS = 300;
const POLL_MS = 2000;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const REST_PER_PASS = 10;

export type FolderStatus =
  | { readonly state: "pending" | "needs-permission" }
  | { readonly state: "unreachable"; readonly reason: string }
  | ({ readonly state: "synced" } & Omit<Pass, "incoming">);

export interface Keeper {
  /** Looks at the folder at once, and settles a conflict if given a choice. */
  sync(choice?: [path: string, side: Side]): void;
  stop(): void;
}

/** Passes never overlap, not even those of a keeper that has just been stopped. */
let lastPass = Promise.resolve();

/** Keeps the open workspace and its folder the same: after each edit is stored, on focus, and now and then. */
export function keepInStep(
  folder: LinkedFolder,
  show: (change: (status: FolderStatus) => FolderStatus) => void,
): Keeper {
  const stopping = new AbortController();
  const { generation } = useSession.getState();
  let choices = new Map<string, Side>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let queued = false;
  let edits = 0;

  const isStored = (): boolean => {
    const session = useSession.getState();
    const isOpen = session.generation === generation && session.workspace.state === "writable";
    return !stopping.signal.aborted && isOpen && session.save === "saved";
  };

  /** Nothing if there is more to do at once. */
  async function pass(): Promise<FolderStatus | undefined> {
    if ((await folder.handle.queryPermission({ mode: "readwrite" })) !== "granted")
      return { state: "needs-permission" };
    // The folder is never ahead of the log, or after a crash the older text would be written over the newer.
    if (!isStored()) return undefined;
    const [chosen, editsBefore] = [choices, edits];
    choices = new Map();
    const done = await askOnce("syncFolder", { folder, choices: chosen });
    if (!done || !isStored()) return undefined;
    const { incoming, ...left } = done;
    if (incoming.length === 0) return edits === editsBefore ? { state: "synced", ...left } : undefined;

    const losesFiles = chosen.size > 0 || incoming.some(({ after }) => after === null);
    const checkpoint = losesFiles ? `Before changes from ${folder.handle.name}` : undefined;
    const { changes } = await perform("redo", incoming, { checkpoint, quiet: true });
    if (changes.length > 0 && (await storageWorker.call((storage) => storage.save())) === "saved")
      await askOnce("acknowledgeFolder", { workspaceId: folder.workspaceId, changes });
    return undefined;
  }

  async function run(): Promise<void> {
    queued = false;
    const started = performance.now();
    const status = await pass().catch((thrown: Error): FolderStatus => ({
      state: "unreachable",
      reason: thrown.message,
    }));
    if (stopping.signal.aborted) return;
    if (status) show(() => status);
    const rest = Math.max(POLL_MS, REST_PER_PASS * (performance.now() - started));
    if (!status) syncAfter(AFTER_EDIT_MS);
    else if (!document.hidden && timer === undefined) syncAfter(rest);
  }

  function syncAfter(delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      if (!queued) lastPass = lastPass.then(run);
      queued = true;
    }, delay);
  }

  const unsubscribe = useSession.subscribe(({ save }, earlier) => {
    if (save === earlier.save) return;
    edits++;
    show((status) =>
      status.state === "synced" && status.conflicts.length + status.unwritten.length === 0
        ? { state: "pending" }
        : status,
    );
    syncAfter(AFTER_EDIT_MS);
  });
  for (const event of ["focus", "visibilitychange"])
    addEventListener(event, () => syncAfter(0), { signal: stopping.signal });
  syncAfter(0);

  return {
    sync(choice) {
      if (choice) choices.set(...choice);
      syncAfter(0);
    },
    stop() {
      stopping.abort();
      unsubscribe();
      clearTimeout(timer);
    },
  };
}
