import type { ReactNode } from "react";
import type { DeploymentRef } from "../../../engine/workspace/documents.ts";
import type { Deletion } from "../../../worker/engine/queries/deploy-authoring.ts";
import { LinkButton } from "../../ui/Button.tsx";
import { ChoiceFooter } from "../../ui/ChoiceFooter.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { closeDialog } from "../../ui/dialogs.ts";
import { Muted } from "../../ui/Layout.tsx";
import { counted } from "../../ui/Status.tsx";
import { Rest } from "../listing.tsx";
import { revealIn } from "../stack.tsx";

interface DeleteDialogProps {
  readonly name: string;
  readonly deployment: DeploymentRef;
  readonly deletion: Deletion;
  readonly onDelete: (withReferences: boolean) => void;
}

export default function DeleteDialog({ name, deployment, deletion, onDelete }: DeleteDialogProps): ReactNode {
  const { referrers, total, canRemoveReferences, files } = deletion;
  const labels: Record<string, string> = canRemoveReferences
    ? { alone: "Delete only", all: "Delete and disconnect" }
    : { alone: "Delete" };
  return (
    <Dialog
      title={`Delete ${name}?`}
      footer={<ChoiceFooter labels={labels} onChoose={(choice) => onDelete(choice === "all")} />}
    >
      <p>
        It is written in {files.join(", ")}, and is used in {counted(total, "place")}:
      </p>
      <ul aria-label="What refers to it">
        {referrers.map(({ label, at, path }, index) => (
          <li key={index}>
            <LinkButton
              onClick={() => {
                closeDialog();
                revealIn(deployment, at, true);
              }}
            >
              {label}
            </LinkButton>{" "}
            <Muted>
              {at.file}
              {canRemoveReferences && !path && ", stays as it is"}
            </Muted>
          </li>
        ))}
      </ul>
      <Rest of={{ items: referrers, total }} />
    </Dialog>
  );
}
