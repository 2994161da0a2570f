import type { PackedTree } from "../../worker/storage/api.ts";
import { restoreScreen, type Screen, useScreen } from "../state/screen.ts";
import { arrive } from "../transfer/arrive.ts";
import { screenOf } from "../transfer/link-state.ts";
import { ask, askOnce, loadEngine } from "./engine.ts";
import { startSaving } from "./saving.ts";
import { showUnavailable, useSession } from "./session.ts";
import { storageWorker } from "./workers.ts";

const WORKSPACE_PREFIX = "#workspace=";
/** Without its `=`, which a chat may have percent-encoded. */
const LINK_PREFIX = "#share";

const UNAVAILABLE = {
  gone: {
    title: "This workspace is gone",
    reason: "It was deleted, or the browser cleared this site's storage. If you exported it, import the zip.",
  },
  newer: {
    title: "This workspace needs a newer Drydock",
    reason: "It was stored by a later version, and has been left untouched. Reload to update.",
  },
  damaged: {
    title: "This workspace cannot be read",
    reason: "Its stored data is damaged, and has been left untouched.",
  },
  failed: {
    title: "The workspace could not be opened",
    reason: "The browser's storage did not answer. Nothing was changed, so try again.",
  },
};

interface OpenOptions {
  readonly takeOver?: boolean;
  /** The screen to start with, for a workspace that has none stored. */
  readonly screen?: Partial<Screen>;
}

let lastSwitch: Promise<unknown> = Promise.resolve();

/** Resolves once no workspace is being opened. */
export function settled(): Promise<unknown> {
  return lastSwitch;
}

/** Switches run one after another, and nothing can be typed into the old workspace while one is under way. */
function switching(work: () => Promise<void>): Promise<void> {
  const result = lastSwitch.then(async () => {
    useSession.setState({ workspace: { state: "loading" } });
    try {
      await work();
    } finally {
      if (useSession.getState().workspace.state === "loading") showUnavailable(UNAVAILABLE.failed);
    }
  });
  lastSwitch = result.catch(() => {});
  return result;
}

async function open(id: string, { takeOver, screen }: OpenOptions = {}): Promise<void> {
  const opened = await storageWorker.call(async (storage) => storage.open(id, takeOver));
  if (!opened) return;
  history.replaceState(null, "", WORKSPACE_PREFIX + id);
  if (opened.state !== "open" && opened.state !== "elsewhere") return showUnavailable(UNAVAILABLE[opened.state]);
  loadEngine(opened.files);
  if (!restoreScreen(id, screen) && !screen?.open) {
    restoreScreen(id, { ...screen, open: await ask("firstDocumentFile", undefined) });
  }
  // The engine analyses while the page builds the panes that will ask for this, and that would show a failure.
  const { open: path = "", stack } = useScreen.getState();
  askOnce("anticipate", { path, stack }).catch(() => {});
  useSession.setState(({ generation }) => ({
    workspace: { state: opened.state === "open" ? "writable" : "elsewhere", id, name: opened.name },
    generation: generation + 1,
    save: "saving",
  }));
  startSaving();
}

async function create(name: string, files: PackedTree, screen?: Partial<Screen>): Promise<void> {
  const id = await storageWorker.call((storage) => storage.create(name, files));
  if (id !== undefined) await open(id, { screen });
}

async function openLatestOrExample(): Promise<void> {
  const example = ask("starterFiles", undefined);
  const stored = await storageWorker.call((storage) => storage.list());
  if (stored?.[0]) await open(stored[0].id);
  else if (stored) await create("Support agent (example)", await example, { open: "deploy.yaml" });
}

async function openLink(fragment: string): Promise<void> {
  const arrived = await arrive({ kind: "link", fragment });
  if (!arrived) return openLatestOrExample();
  if (!arrived.ok) return showUnavailable({ title: "This link cannot be opened", reason: arrived.message });
  await create(arrived.name, arrived.files, screenOf(arrived.link!));
  // Where nothing is stored, the link is all that a reload can bring back.
  if ((await storageWorker.call((storage) => storage.save())) !== "saved") history.replaceState(null, "", fragment);
}

export function openWorkspace(id: string, options?: OpenOptions): Promise<void> {
  return switching(() => open(id, options));
}

export function createWorkspace(name: string, files: PackedTree, screen?: Partial<Screen>): Promise<void> {
  return switching(() => create(name, files, screen));
}

export function openLatest(): Promise<void> {
  return switching(openLatestOrExample);
}

/** Deletes a workspace and opens the next. False if another tab is editing it. */
export async function removeWorkspace(id: string): Promise<boolean> {
  let removed = false;
  await switching(async () => {
    removed = (await storageWorker.call((storage) => storage.remove(id))) ?? false;
    await (removed ? openLatestOrExample() : open(id));
  });
  return removed;
}

/** Opens what the address names, or else the workspace that was last worked on, or else the example. */
export function openFromAddress(): Promise<void> {
  const { hash } = location;
  if (hash.startsWith(WORKSPACE_PREFIX)) return openWorkspace(hash.slice(WORKSPACE_PREFIX.length));
  return hash.startsWith(LINK_PREFIX) ? switching(() => openLink(hash)) : openLatest();
}
