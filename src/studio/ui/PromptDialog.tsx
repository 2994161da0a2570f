import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { closeDialog, useDialog } from "./dialogs.ts";
import { Field, Input } from "./Field.tsx";

export interface PromptProps {
  readonly title: string;
  readonly label: string;
  readonly initial?: string;
  readonly hint?: string;
  readonly confirm: string;
  /** Gives the reason if the answer is refused, and the dialog then stays. */
  readonly onAnswer: (answer: string) => Promise<string | undefined>;
}

/** Asks for one line of text. */
export default function PromptDialog({ title, label, initial = "", hint, confirm, onAnswer }: PromptProps): ReactNode {
  const [answer, setAnswer] = useState(initial);
  const [error, setError] = useState<string>();
  const submit = async (): Promise<void> => {
    const { dialog } = useDialog.getState();
    const refusal = await onAnswer(answer.trim());
    // By now another dialog may have taken this one's place.
    if (refusal === undefined && useDialog.getState().dialog === dialog) closeDialog();
    setError(refusal);
  };
  return (
    <Dialog
      title={title}
      onSubmit={() => void submit()}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button type="submit" look="primary" disabled={answer.trim() === ""}>
            {confirm}
          </Button>
        </>
      }
    >
      <Field label={label} hint={hint} error={error}>
        {(control) => <Input {...control} value={answer} onChange={({ target }) => setAnswer(target.value)} />}
      </Field>
    </Dialog>
  );
}
