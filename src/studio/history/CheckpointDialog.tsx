import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CircleCheck, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Checkpoint, PackedTree } from "../../worker/storage/api.ts";
import { ChangedFilesView } from "../editor/ChangedFilesView.tsx";
import { ask } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { useWritable } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { baseName } from "../state/screen.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Muted, Spacer } from "../ui/Layout.tsx";
import { counted, EmptyState } from "../ui/Status.tsx";
import { shortTime } from "../ui/time.ts";
import { refreshCheckpoints } from "./checkpoints.ts";

async function filesOf({ id }: Checkpoint): Promise<PackedTree> {
  const files = await storageWorker.call((storage) => storage.checkpointFiles(id));
  if (!files) throw new Error("This checkpoint has made room for newer ones.");
  return files;
}

async function restore(checkpoint: Checkpoint, path?: string): Promise<void> {
  closeDialog();
  const what = path ?? "all files";
  await perform(
    "restore",
    { files: await filesOf(checkpoint), path },
    { checkpoint: `Before restoring ${what}`, announce: `Restored ${what}.` },
  );
}

async function remove({ id }: Checkpoint): Promise<void> {
  closeDialog();
  await storageWorker.call((storage) => storage.removeCheckpoint(id));
  refreshCheckpoints();
}

/** What has changed since a checkpoint, which is what restoring it takes back. */
export function CheckpointDialog({ checkpoint }: { checkpoint: Checkpoint }): ReactNode {
  const writable = useWritable();
  const [shown, setShown] = useState<string>();
  const { data: changes } = useQuery({
    queryKey: ["engine", "changes since", checkpoint.id, shown],
    queryFn: async () => ask("changesSince", { files: await filesOf(checkpoint), shown }),
    placeholderData: keepPreviousData,
  });
  const path = changes?.shown?.path;
  const footer = (
    <>
      <Button look="quiet" icon={Trash2} disabled={!writable} onClick={() => void remove(checkpoint)}>
        Delete checkpoint
      </Button>
      <Spacer />
      {path !== undefined && (
        <Button disabled={!writable} onClick={() => void restore(checkpoint, path)}>
          Restore {baseName(path)}
        </Button>
      )}
      <Button look="primary" disabled={!writable || !changes} onClick={() => void restore(checkpoint)}>
        Restore all files
      </Button>
    </>
  );
  return (
    <Dialog title={checkpoint.label} size="wide" footer={footer}>
      {changes?.files.length === 0 && <EmptyState icon={CircleCheck} title="No file has changed since" />}
      {changes?.shown && (
        <>
          <Muted>
            {counted(changes.files.length, "file")} changed between {shortTime(checkpoint.madeAt)} and now. A restore
            takes that back, and can itself be undone.
          </Muted>
          <ChangedFilesView changes={changes} onShow={setShown} />
        </>
      )}
    </Dialog>
  );
}
