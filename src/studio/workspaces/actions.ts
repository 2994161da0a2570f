import { CopyPlus, FolderSync, Pencil, Plus, Trash2 } from "lucide-react";
import { create } from "zustand";
import type { Command } from "../commands/command.ts";
import { CAN_LINK_FOLDERS, openLocalFolder } from "../folder/links.ts";
import { ask } from "../session/engine.ts";
import { createWorkspace, openWorkspace, removeWorkspace } from "../session/open.ts";
import { saveNow } from "../session/saving.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { useScreen } from "../state/screen.ts";
import { notify } from "../ui/notices.ts";
import { promptFor } from "../ui/prompt.tsx";

interface Named {
  readonly id: string;
  readonly name: string;
}

/** Deleted workspaces, which can be brought back for as long as the page lives. */
export const useDeleted = create<{ deleted: readonly Named[] }>(() => ({ deleted: [] }));

function withWorkspace(act: (workspace: Named) => unknown): () => void {
  return () => {
    const { workspace } = useSession.getState();
    if ("id" in workspace) act(workspace);
  };
}

function newWorkspace(): void {
  promptFor({
    title: "New workspace",
    label: "Name",
    confirm: "Create",
    async onAnswer(name) {
      await createWorkspace(name, await ask("noFiles", undefined));
      return undefined;
    },
  });
}

/** Copies what this tab shows, stored or not. */
export const duplicateWorkspace = withWorkspace(async ({ name }) =>
  createWorkspace(`${name} (copy)`, await ask("packedFiles", undefined), useScreen.getState()),
);

const renameWorkspace = withWorkspace(({ id, name: initial }) =>
  promptFor({
    title: "Rename the workspace",
    label: "Name",
    initial,
    confirm: "Rename",
    async onAnswer(name) {
      await storageWorker.call((storage) => storage.rename(id, name));
      const { workspace } = useSession.getState();
      if ("id" in workspace && workspace.id === id) useSession.setState({ workspace: { ...workspace, name } });
      saveNow();
      return undefined;
    },
  }),
);

const deleteWorkspace = withWorkspace(async ({ id, name }) => {
  if (!(await removeWorkspace(id)))
    return notify("Another tab is editing this workspace, so it was not deleted.", { tone: "error" });
  useDeleted.setState(({ deleted }) => ({ deleted: [...deleted, { id, name }] }));
  notify(`Deleted ${name}.`, { action: { label: "Undo", run: () => void recoverWorkspace(id) } });
});

export async function recoverWorkspace(id: string): Promise<void> {
  await storageWorker.call((storage) => storage.recover(id));
  useDeleted.setState(({ deleted }) => ({ deleted: deleted.filter((each) => each.id !== id) }));
  await openWorkspace(id);
}

export const takeOver = withWorkspace(async ({ id }) => {
  await openWorkspace(id, { takeOver: true });
  if (useSession.getState().workspace.state === "elsewhere")
    notify("The other tab did not hand the workspace over. Close it, or work on a copy.", { tone: "error" });
});

export const workspaceCommands: readonly Command[] = [
  { title: "New workspace", icon: Plus, run: newWorkspace },
  ...(CAN_LINK_FOLDERS ? [{ title: "Open a local folder", icon: FolderSync, run: openLocalFolder }] : []),
  { title: "Duplicate workspace", icon: CopyPlus, run: duplicateWorkspace },
  { title: "Rename workspace", icon: Pencil, run: renameWorkspace },
  { title: "Delete workspace", icon: Trash2, run: deleteWorkspace },
];
