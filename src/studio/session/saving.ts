import { proxy, type Remote } from "comlink";
import type { Operation } from "../../engine/files/operation.ts";
import type { SaveState, StorageApi } from "../../worker/storage/api.ts";
import { applyToEngine, ask } from "./engine.ts";
import { hasUnstoredWork, useSession } from "./session.ts";
import { storageWorker } from "./workers.ts";

let latestWrite = 0;
/** Storage has missed operations, so nothing that it says counts until it has been given the engine's files. */
let behind = false;

/** Only the answer to the latest write is shown, so `Saved` is never said while a later edit is still on its way. */
function trackSaving(write: (storage: Remote<StorageApi>) => Promise<SaveState>): void {
  const number = ++latestWrite;
  // A standing fault stays on show, instead of flickering with each keystroke.
  if (useSession.getState().save === "saved") useSession.setState({ save: "saving" });
  storageWorker.call(write).then((save = "failed") => {
    if (number === latestWrite && !behind) useSession.setState({ save });
  }, fallBehind);
}

/** The one way to change the workspace. Both workers get the same operations in the same order. */
export function dispatch(operation: Operation): void {
  applyToEngine(operation);
  trackSaving((storage) => storage.append(operation));
  if (!useSession.getState().hasWork) useSession.setState({ hasWork: true });
}

/** Tries again to write whatever is not on disk, of this workspace and of those that were left. */
export function saveNow(): void {
  if (behind) void catchUp();
  else if (useSession.getState().workspace.state === "writable") trackSaving((storage) => storage.save());
  void storageWorker.call((storage) => storage.stranded()).then((stranded = []) => useSession.setState({ stranded }));
}

/** For a workspace that storage has just opened. */
export function startSaving(): void {
  latestWrite++;
  behind = false;
  saveNow();
}

function fallBehind(): void {
  if (behind) return;
  behind = true;
  useSession.setState({ save: "failed" });
  void catchUp();
}

/** The engine has had every operation, so storage is made to match it. Later operations queue behind that. */
async function catchUp(): Promise<void> {
  const { workspace } = useSession.getState();
  if (!("id" in workspace)) return;
  const files = await ask("packedFiles", undefined);
  if (useSession.getState().workspace !== workspace) return;
  const { id, name, state } = workspace;
  const resumed = await storageWorker.call((storage) => storage.resume(id, name, files, state === "writable"));
  if (resumed === undefined || useSession.getState().workspace !== workspace) return;
  behind = false;
  if (resumed === "elsewhere" && state === "writable") loseWorkspace();
  else saveNow();
}

function loseWorkspace(): void {
  const { workspace } = useSession.getState();
  if (workspace.state === "writable") useSession.setState({ workspace: { ...workspace, state: "elsewhere" } });
}

const listen = (): void => void storageWorker.remote.listen(proxy(loseWorkspace));
listen();

storageWorker.onCrash = () => {
  behind = true;
  if (useSession.getState().workspace.state === "writable") useSession.setState({ save: "failed" });
  void storageWorker.restart().then(() => {
    listen();
    return catchUp();
  });
};

addEventListener("beforeunload", (event) => {
  if (hasUnstoredWork(useSession.getState())) event.preventDefault();
});
