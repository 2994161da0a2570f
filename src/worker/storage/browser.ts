import { type Disk, type OpenFile, StorageRefused, type Tabs } from "./host.ts";

const ROOT_FOLDER = "workspaces";
const RETRIES = 20;
const RETRY_MS = 25;

/** The DOM's types lack what exists only in workers. */
interface WorkerFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<OpenFile>;
}

/** The origin private file system. */
export const browserDisk: Disk = {
  async folders() {
    const names: string[] = [];
    for await (const name of (await root()).keys()) names.push(name);
    return names;
  },
  // A File can no longer be read once its owner has appended to it.
  read: (folder, name) =>
    retrying(["NotReadableError", "AbortError"], async () => {
      const file = await fileAt(folder, name);
      return new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
    }),
  async changedAt(folder, name) {
    const file = await fileAt(folder, name);
    return file?.size ? file.lastModified : undefined;
  },
  // After a reload, the old page's handles can outlive its lock by a moment.
  open: (folder, name) =>
    retrying(["NoModificationAllowedError", "InvalidStateError"], async () =>
      (await handleAt(folder, name, true)).createSyncAccessHandle(),
    ),
  remove: (folder) =>
    retrying(["NoModificationAllowedError"], async () =>
      unlessMissing((await root()).removeEntry(folder, { recursive: true })),
    ),
};

export function browserTabs(): Tabs {
  const channel = new BroadcastChannel("drydock-hand-over");
  return {
    lock: (name, waitMs) =>
      new Promise<(() => void) | undefined>((settle, fail) => {
        const hold = (): Promise<void> => new Promise((unlock) => settle(() => unlock()));
        navigator.locks.request(`drydock/${name}`, { signal: AbortSignal.timeout(waitMs) }, hold).catch(fail);
      }).catch((cause: unknown) => {
        if (isNamed(cause, ["TimeoutError", "AbortError"])) return undefined;
        throw new StorageRefused("The browser refuses locks.", { cause });
      }),
    askFor: (id) => channel.postMessage(id),
    whenAskedFor: (listener) => channel.addEventListener("message", ({ data }) => listener(String(data))),
  };
}

async function root(): Promise<FileSystemDirectoryHandle> {
  try {
    return await (await navigator.storage.getDirectory()).getDirectoryHandle(ROOT_FOLDER, { create: true });
  } catch (cause) {
    throw isNamed(cause, ["QuotaExceededError"]) ? cause : new StorageRefused("The browser refuses OPFS.", { cause });
  }
}

async function handleAt(folder: string, name: string, create: boolean): Promise<WorkerFileHandle> {
  const parent = await (await root()).getDirectoryHandle(folder, { create });
  return (await parent.getFileHandle(name, { create })) as WorkerFileHandle;
}

function fileAt(folder: string, name: string): Promise<File | undefined> {
  return unlessMissing(handleAt(folder, name, false).then((handle) => handle.getFile()));
}

/** An id from a mangled bookmark may be no valid name, which is a TypeError. */
function unlessMissing<Value>(attempt: Promise<Value>): Promise<Value | undefined> {
  return attempt.catch((thrown: unknown) => {
    if (isNamed(thrown, ["NotFoundError", "TypeError"])) return undefined;
    throw thrown;
  });
}

async function retrying<Value>(passing: readonly string[], attempt: () => Promise<Value>): Promise<Value> {
  for (let left = RETRIES; ; left--) {
    try {
      return await attempt();
    } catch (thrown) {
      if (left === 0 || !isNamed(thrown, passing)) throw thrown;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

function isNamed(thrown: unknown, names: readonly string[]): boolean {
  return thrown instanceof Error && names.includes(thrown.name);
}
