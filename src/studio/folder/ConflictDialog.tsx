import { type ReactNode, useState } from "react";
import type { Side } from "../../exchange/reconcile.ts";
import type { LinkedFolder } from "../../worker/folder/sync.ts";
import { ChangedFilesView } from "../editor/ChangedFilesView.tsx";
import { useEngine } from "../session/engine.ts";
import { ChoiceFooter } from "../ui/ChoiceFooter.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Muted } from "../ui/Layout.tsx";

interface ConflictProps {
  readonly folder: LinkedFolder;
  readonly path: string;
  readonly onChoose: (side: Side) => void;
}

export function ConflictDialog({ folder, path, onChoose }: ConflictProps): ReactNode {
  const [shown, setShown] = useState<string>();
  const changes = useEngine("folderConflict", { folder, path, shown });
  return (
    <Dialog
      title={`${path} changed on both sides`}
      size="wide"
      footer={<ChoiceFooter labels={{ ours: "Keep mine", theirs: "Take the folder's" }} onChoose={onChoose} />}
    >
      <Muted>
        Lines marked − are the folder's, and lines marked + are yours. Keeping yours overwrites the folder's. If you
        take the folder's, yours stays in History.
      </Muted>
      {changes && <ChangedFilesView changes={changes} onShow={setShown} />}
    </Dialog>
  );
}
