import { useQuery } from "@tanstack/react-query";
import { Bookmark, BookmarkPlus, Clock, History } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useSession, useWritable } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { SidebarHead } from "../shell/SidebarHead.tsx";
import { IconButton } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { EmptyState } from "../ui/Status.tsx";
import { shortTime } from "../ui/time.ts";
import { CheckpointDialog } from "./CheckpointDialog.tsx";
import { CHECKPOINTS_KEY, nameCheckpoint, refreshCheckpoints } from "./checkpoints.ts";
import css from "./history.module.css";

export default function HistoryPanel(): ReactNode {
  const writable = useWritable();
  const { data: checkpoints } = useQuery({
    queryKey: [CHECKPOINTS_KEY, useSession((session) => session.generation)],
    queryFn: async () => (await storageWorker.call((storage) => storage.checkpoints())) ?? [],
  });
  // Storage makes checkpoints as it saves.
  useEffect(() => useSession.subscribe(({ save }) => save !== "saving" && refreshCheckpoints()), []);
  return (
    <>
      <SidebarHead title="History">
        <IconButton icon={BookmarkPlus} label="New checkpoint" disabled={!writable} onClick={nameCheckpoint} />
      </SidebarHead>
      {checkpoints?.length === 0 ? (
        <EmptyState icon={History} title="No checkpoints yet">
          One is made before each install, import, delete and restore, and every few minutes while you edit.
        </EmptyState>
      ) : (
        <ul className={css.list} aria-label="Checkpoints">
          {checkpoints?.map((checkpoint) => (
            <li key={checkpoint.id}>
              <button
                type="button"
                data-named={checkpoint.named}
                title={checkpoint.label}
                onClick={() => showDialog(<CheckpointDialog checkpoint={checkpoint} />)}
              >
                {checkpoint.named ? <Bookmark /> : <Clock />}
                <span>{checkpoint.label}</span>
                <time>{shortTime(checkpoint.madeAt)}</time>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
