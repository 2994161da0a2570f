import type { Picked } from "../../exchange/import.ts";
import type { OnClash } from "../../worker/engine/plans/import.ts";
import type { Arrived, Source } from "../../worker/import/api.ts";
import { createWorkspace, settled } from "../session/open.ts";
import { perform } from "../session/perform.ts";
import { useSession } from "../session/session.ts";
import { openFile } from "../state/screen.ts";
import { showDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";
import { notify } from "../ui/notices.ts";
import { counted } from "../ui/Status.tsx";
import { arrive } from "./arrive.ts";

const ClashDialog = lazy(() => import("./ClashDialog.tsx"));

const isZip = ({ name }: File): boolean => /\.zip$/i.test(name);

async function read(source: Source | Promise<Source>): Promise<Arrived | undefined> {
  const arrived = await arrive(source);
  if (arrived?.ok === false) {
    notify(`Nothing was imported. ${arrived.message}`, { tone: "error" });
    return undefined;
  }
  const renamed = arrived?.renamed ?? [];
  if (renamed.length > 0)
    notify(`${counted(renamed.length, "file")} had another's name and got a number, as in ${renamed[0]}.`);
  return arrived;
}

/** False if it was refused or cancelled. */
export async function importAsWorkspace(source: Source | Promise<Source>): Promise<boolean> {
  const arrived = await read(source);
  if (!arrived) return false;
  await createWorkspace(arrived.name, arrived.files);
  useSession.setState({ hasWork: true });
  return true;
}

/** Loose files join the open workspace, and each zip becomes a new one. */
export async function importFiles(files: readonly File[]): Promise<void> {
  const picked = files.filter((file) => !isZip(file)).map((file) => ({ path: file.name, file }));
  if (picked.length > 0) {
    await settled();
    const zips = picked.length < files.length;
    if (zips || useSession.getState().workspace.state !== "writable")
      await importAsWorkspace({ kind: "folder", picked });
    else await read({ kind: "loose", picked }).then((arrived) => arrived && addFiles(arrived, picked.length));
  }
  for (const file of files.filter(isZip)) await importAsWorkspace({ kind: "zip", file });
}

async function addFiles(arrived: Arrived, count: number, onClash?: OnClash): Promise<void> {
  const { changes, clashes, diagnostics } = await perform(
    "addFiles",
    { files: arrived.files, onClash },
    { checkpoint: `Before importing ${counted(count, "file")}`, announce: `Imported ${counted(count, "file")}.` },
  );
  if (clashes.length > 0)
    showDialog(<ClashDialog paths={clashes} onChoose={(choice) => void addFiles(arrived, count, choice)} />);
  else if (changes[0]) openFile(changes[0].path);
  else if (diagnostics.length === 0) notify("The workspace already has exactly these files.");
}

/** What a folder input gives, which lacks the empty folders. */
export async function importFolder(files: readonly File[]): Promise<void> {
  await importAsWorkspace({ kind: "folder", picked: files.map((file) => ({ path: file.webkitRelativePath, file })) });
}

/** From a drop or a paste. It must be called during the event, since the browser then empties `data`. */
export async function importTransfer(data: DataTransfer): Promise<void> {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return importFiles([...data.files]);
  await importAsWorkspace(pickedOf(entries).then((picked) => ({ kind: "folder", picked })));
}

async function pickedOf(entries: readonly FileSystemEntry[]): Promise<Picked[]> {
  const picked = entries.map(async (entry): Promise<Picked[]> => {
    const path = entry.fullPath.slice(1);
    if (entry.isFile)
      return [{ path, file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)) }];
    return [{ path }, ...(await pickedOf(await childrenOf(entry as FileSystemDirectoryEntry)))];
  });
  return (await Promise.all(picked)).flat();
}

/** A reader gives a folder in batches, and ends with an empty one. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  do batches.push(await new Promise((...settle) => reader.readEntries(...settle)));
  while (batches.at(-1)!.length > 0);
  return batches.flat();
}
