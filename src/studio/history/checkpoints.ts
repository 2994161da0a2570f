import { BookmarkPlus } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { queryClient } from "../session/engine.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { showSidebar } from "../state/screen.ts";
import { notify } from "../ui/notices.ts";
import { promptFor } from "../ui/prompt.tsx";

export const CHECKPOINTS_KEY = "checkpoints";

export function refreshCheckpoints(): void {
  void queryClient.invalidateQueries({ queryKey: [CHECKPOINTS_KEY] });
}

export function nameCheckpoint(): void {
  promptFor({
    title: "New checkpoint",
    label: "Name",
    hint: "It holds the files as they are now, and stays until you delete it.",
    confirm: "Create",
    async onAnswer(name) {
      if (useSession.getState().workspace.state !== "writable") return "This workspace is being edited in another tab.";
      const outcome = await storageWorker.call((storage) => storage.checkpoint(name, true));
      if (outcome === "full") return "Named checkpoints fill the history. Delete one first.";
      if (outcome !== "saved")
        notify("The checkpoint could not be stored, and lasts until this tab closes.", { tone: "error" });
      refreshCheckpoints();
      showSidebar("history");
      return undefined;
    },
  });
}

export const historyCommands: readonly Command[] = [
  { title: "New checkpoint", icon: BookmarkPlus, run: nameCheckpoint },
];
