import type { Page } from "@playwright/test";

export function workerOf(page: Page, name: "engine" | "storage") {
  return page.workers().findLast((worker) => worker.url().includes(`${name}.worker`))!;
}

/** Makes each write to the browser's storage throw an error of this name, or work again. */
export function breakWrites(page: Page, errorName: string | undefined) {
  return workerOf(page, "storage").evaluate((name) => {
    const { prototype } = globalThis.FileSystemSyncAccessHandle;
    prototype.realWrite ??= prototype.write;
    prototype.write = name
      ? () => {
          throw new DOMException("Broken by a test.", name);
        }
      : prototype.realWrite;
  }, errorName);
}

/** Writes files into the origin private file system; `null` removes one. */
export function writePrivateFiles(page: Page, files: Record<string, string | number[] | null>) {
  return page.evaluate(async (entries) => {
    for (const [path, content] of entries) {
      const names = path.split("/");
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      if (content === null) {
        await folder.removeEntry(names.at(-1)!, { recursive: true });
        continue;
      }
      const writable = await (await folder.getFileHandle(names.at(-1)!, { create: true })).createWritable();
      await writable.write(typeof content === "string" ? content : Uint8Array.from(content));
      await writable.close();
    }
  }, Object.entries(files));
}

/** Nothing if there is no such file. */
export function readPrivateFile(page: Page, path: string) {
  return page.evaluate(async (names) => {
    try {
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
      return await (await (await folder.getFileHandle(names.at(-1)!)).getFile()).text();
    } catch {
      return undefined;
    }
  }, path.split("/"));
}

/** No driver can answer the folder picker, so a folder of the private file system is picked. */
export function willPickFolder(page: Page, name: string) {
  return page.evaluate((picked) => {
    globalThis.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle(picked);
  }, name);
}

export function setFolderPermission(page: Page, state: PermissionState) {
  return page.evaluate((answer) => void (FileSystemHandle.prototype.queryPermission = async () => answer), state);
}
