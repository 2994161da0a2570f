import type { ReactNode } from "react";
import type { SecretList } from "../../worker/engine/queries/exchange.ts";
import { ChoiceFooter } from "../ui/ChoiceFooter.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { counted } from "../ui/Status.tsx";
import { SecretTable } from "./SecretTable.tsx";

interface SecretsProps {
  readonly secrets: SecretList;
  readonly onChoose: (choice: "keep" | "blank") => void;
}

export default function SecretsDialog({ secrets, onChoose }: SecretsProps): ReactNode {
  return (
    <Dialog
      title={`This zip would hold ${counted(secrets.count, "secret")}`}
      footer={<ChoiceFooter labels={{ keep: "Keep secrets", blank: "Blank secrets" }} onChoose={onChoose} />}
    >
      <SecretTable secrets={secrets} />
      <p>
        Keep them if the zip goes to your own machine, and blank them if it goes to anyone else. Your workspace stays as
        it is either way.
      </p>
    </Dialog>
  );
}
