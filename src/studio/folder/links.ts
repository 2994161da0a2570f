import { useQuery } from "@tanstack/react-query";
import { del, get, getMany, set } from "idb-keyval";
import { ask, queryClient } from "../session/engine.ts";
import { openWorkspace } from "../session/open.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { importAsWorkspace } from "../transfer/import.tsx";
import { chooseDirectory } from "../transfer/pickers.ts";

type Handle = FileSystemDirectoryHandle;

export const CAN_LINK_FOLDERS = globalThis.showDirectoryPicker !== undefined;

const keyOf = (workspaceId: string): string => `folder/${workspaceId}`;
const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ["folder"] });

/** The local folder that a workspace is linked to. */
export function useLinkedFolder(workspaceId: string): Handle | undefined {
  const { data } = useQuery({
    queryKey: ["folder", workspaceId],
    queryFn: async () => ({ handle: await get<Handle>(keyOf(workspaceId)) }),
    enabled: CAN_LINK_FOLDERS,
    throwOnError: false,
  });
  return data?.handle;
}

/** A folder has one workspace, or two would take each other's changes for outside ones. */
async function workspaceOf(handle: Handle): Promise<string | undefined> {
  const ids = ((await storageWorker.call((storage) => storage.list())) ?? []).map(({ id }) => id);
  const linked = await getMany<Handle | undefined>(ids.map(keyOf));
  const same = await Promise.all(linked.map(async (each) => each?.isSameEntry(handle)));
  return ids[same.indexOf(true)];
}

export async function openLocalFolder(): Promise<void> {
  const handle = await chooseDirectory("readwrite");
  if (!handle) return;
  const known = await workspaceOf(handle);
  if (known !== undefined) return openWorkspace(known);
  if (!(await importAsWorkspace({ kind: "linked", handle }))) return;
  const { workspace } = useSession.getState();
  if (workspace.state === "writable") await set(keyOf(workspace.id), handle);
  await refresh();
}

/** Both the folder and the workspace stay as they are. */
export async function unlinkFolder(workspaceId: string): Promise<void> {
  await del(keyOf(workspaceId));
  await refresh();
  await ask("forgetFolder", { workspaceId });
}
