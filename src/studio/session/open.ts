import { proxy } from "comlink";
import type { PackedTree } from "../../worker/storage/api.ts";
import { restoreScreen, type Screen } from "../state/screen.ts";
import { ask, loadEngine } from "./engine.ts";
import { trackSaving } from "./saving.ts";
import { useSession } from "./session.ts";
import { storageWorker } from "./workers.ts";

const ADDRESS_PREFIX = "#workspace=";

const UNAVAILABLE = {
  gone: {
    title: "This workspace is gone",
    reason: "It was deleted, or the browser cleared this site's storage. If you exported it, import the zip.",
  },
  newer: {
    title: "This workspace needs a newer Drydock",
    reason: "It was saved by a later version, and has been left untouched. Reload to update.",
  },
  damaged: {
    title: "This workspace cannot be read",
    reason: "Its stored data is damaged, and has been left untouched.",
  },
};

export function showUnavailable(title: string, reason: string): void {
  useSession.setState({ workspace: { state: "unavailable", title, reason } });
}

interface OpenOptions {
  readonly takeOver?: boolean;
  /** The screen to start with, for a workspace that has none stored. */
  readonly screen?: Partial<Screen>;
}

export async function openWorkspace(id: string, { takeOver, screen }: OpenOptions = {}): Promise<void> {
  // Nothing may be typed into the old workspace while storage already has the new one open.
  useSession.setState({ workspace: { state: "loading" } });
  const opened = await storageWorker.remote.open(id, takeOver);
  history.replaceState(null, "", ADDRESS_PREFIX + id);
  if (opened.state !== "open" && opened.state !== "elsewhere") {
    return showUnavailable(UNAVAILABLE[opened.state].title, UNAVAILABLE[opened.state].reason);
  }
  loadEngine(opened.files);
  if (!restoreScreen(id, screen) && !screen?.open) {
    const open = await ask("firstDocumentFile", undefined);
    restoreScreen(id, { ...screen, open });
  }
  const state = opened.state === "open" ? "writable" : "elsewhere";
  useSession.setState(({ generation }) => ({
    workspace: { state, id, name: opened.name },
    generation: generation + 1,
    save: "saving",
  }));
  if (state === "writable") trackSaving((storage) => storage.save());
}

export async function createWorkspace(name: string, files: PackedTree, screen?: Partial<Screen>): Promise<void> {
  await openWorkspace(await storageWorker.remote.create(name, files), { screen });
}

/** Opens what the address names, or else the workspace that was last worked on, or else the example. */
export async function openFromAddress(): Promise<void> {
  if (location.hash.startsWith(ADDRESS_PREFIX)) return openWorkspace(location.hash.slice(ADDRESS_PREFIX.length));
  return openLatest();
}

export async function openLatest(): Promise<void> {
  const [latest] = await storageWorker.remote.list();
  if (latest) return openWorkspace(latest.id);
  return createWorkspace("Support agent (example)", await ask("starterFiles", undefined), { open: "deploy.yaml" });
}

void storageWorker.remote.listen(
  proxy(() => {
    const { workspace } = useSession.getState();
    if (workspace.state === "writable") useSession.setState({ workspace: { ...workspace, state: "elsewhere" } });
  }),
);
