import { FilePlus, FolderPlus, Pencil, Trash2 } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { perform } from "../session/perform.ts";
import { revealRange } from "../state/cursor.ts";
import { foldersAbove, followMove, setExpanded, useScreen } from "../state/screen.ts";
import { notifyRemarks } from "../ui/notices.ts";
import { promptFor, refusalOf } from "../ui/prompt.tsx";

const inside = (folder: string): string => (folder === "" ? "" : `${folder}/`);

export function createFile(folder = "", text = ""): void {
  promptFor({
    title: text === "" ? "New file" : "New file from pasted text",
    label: "Path",
    initial: inside(folder),
    hint: "Folders on the way are made too.",
    confirm: "Create",
    async onAnswer(path) {
      const refusal = refusalOf(await perform("createFile", { path, text }, { quiet: true }));
      if (!refusal) revealRange(path, undefined);
      return refusal;
    },
  });
}

export function createFolder(folder = ""): void {
  promptFor({
    title: "New folder",
    label: "Path",
    initial: inside(folder),
    confirm: "Create",
    async onAnswer(path) {
      const refusal = refusalOf(await perform("createFolder", { path }, { quiet: true }));
      if (!refusal) for (const above of foldersAbove(path)) setExpanded(above, true);
      return refusal;
    },
  });
}

export async function move(from: string, to: string, quiet = false): Promise<string | undefined> {
  if (from === to) return undefined;
  const screen = useScreen.getState();
  const plan = await perform("movePath", { from, to }, { quiet, announce: `Moved to ${to}.` });
  const refusal = refusalOf(plan);
  notifyRemarks(plan);
  if (plan.changes.length > 0) followMove(screen, from, to);
  return refusal;
}

export function rename(from: string): void {
  promptFor({
    title: "Rename or move",
    label: "Path",
    initial: from,
    confirm: "Rename",
    onAnswer: (to) => move(from, to, true),
  });
}

export function remove(path: string): void {
  void perform("deletePath", { path }, { checkpoint: `Before deleting ${path}`, announce: `Deleted ${path}.` }).then(
    notifyRemarks,
  );
}

function withOpenFile(act: (path: string) => void): () => void {
  return () => {
    const { open } = useScreen.getState();
    if (open !== undefined) act(open);
  };
}

export const fileCommands: readonly Command[] = [
  { title: "New file", icon: FilePlus, run: () => createFile() },
  { title: "New folder", icon: FolderPlus, run: () => createFolder() },
  { title: "Rename or move this file", icon: Pencil, run: withOpenFile(rename) },
  { title: "Delete this file", icon: Trash2, run: withOpenFile(remove) },
];
