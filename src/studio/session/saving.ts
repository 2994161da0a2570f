import type { Remote } from "comlink";
import type { Operation } from "../../engine/files/operation.ts";
import type { SaveState, StorageApi } from "../../worker/storage/api.ts";
import { applyToEngine } from "./engine.ts";
import { useSession } from "./session.ts";
import { storageWorker } from "./workers.ts";

let latestWrite = 0;

/** Only the answer to the latest write is shown, so `Saved` is never said while a later edit is still on its way. */
export function trackSaving(write: (storage: Remote<StorageApi>) => Promise<SaveState>): void {
  const number = ++latestWrite;
  // A standing fault stays on show, instead of flickering with each keystroke.
  if (useSession.getState().save === "saved") useSession.setState({ save: "saving" });
  void storageWorker
    .call(write)
    .catch(() => undefined)
    .then((save = "failed") => number === latestWrite && useSession.setState({ save }));
}

/** The one way to change the workspace. Both workers get the same operations in the same order. */
export function dispatch(operation: Operation): void {
  applyToEngine(operation);
  trackSaving((storage) => storage.append(operation));
}

addEventListener("beforeunload", (event) => {
  const { save, workspace } = useSession.getState();
  if (workspace.state === "writable" && save !== "saved") event.preventDefault();
});
