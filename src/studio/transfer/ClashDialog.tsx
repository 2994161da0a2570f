import type { ReactNode } from "react";
import type { OnClash } from "../../worker/engine/plans/import.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { CodeBlock } from "../ui/Layout.tsx";

interface ClashProps {
  readonly paths: readonly string[];
  readonly onChoose: (choice: OnClash) => void;
}

export default function ClashDialog({ paths, onChoose }: ClashProps): ReactNode {
  const choose = (choice: OnClash) => (): void => {
    closeDialog();
    onChoose(choice);
  };
  return (
    <Dialog
      title={paths.length === 1 ? "This name is taken" : "These names are taken"}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button onClick={choose("replace")}>Replace</Button>
          <Button look="primary" onClick={choose("keep-both")}>
            Keep both
          </Button>
        </>
      }
    >
      <CodeBlock>{paths.join("\n")}</CodeBlock>
      <p>Keeping both adds a number to the new name. What you replace stays in History.</p>
    </Dialog>
  );
}
