import type { ReactNode } from "react";
import type { OnClash } from "../../worker/engine/plans/import.ts";
import { ChoiceFooter } from "../ui/ChoiceFooter.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CodeBlock } from "../ui/Layout.tsx";

interface ClashProps {
  readonly paths: readonly string[];
  readonly onChoose: (choice: OnClash) => void;
}

export default function ClashDialog({ paths, onChoose }: ClashProps): ReactNode {
  return (
    <Dialog
      title={paths.length === 1 ? "This name is taken" : "These names are taken"}
      footer={<ChoiceFooter labels={{ replace: "Replace", "keep-both": "Keep both" }} onChoose={onChoose} />}
    >
      <CodeBlock>{paths.join("\n")}</CodeBlock>
      <p>Keeping both adds a number to the new name. What you replace stays in History.</p>
    </Dialog>
  );
}
