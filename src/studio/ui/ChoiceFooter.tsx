import type { ReactNode } from "react";
import { Button } from "./Button.tsx";
import { closeDialog } from "./dialogs.ts";

interface ChoiceFooterProps<Choice extends string> {
  /** Each choice's label. The last is the safe one, and has the keyboard. */
  readonly labels: Record<Choice, string>;
  readonly onChoose: (choice: Choice) => void;
}

/** The buttons of a dialog that asks one question. Each of them closes it. */
export function ChoiceFooter<Choice extends string>({ labels, onChoose }: ChoiceFooterProps<Choice>): ReactNode {
  const choices = Object.keys(labels) as Choice[];
  return (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      {choices.map((choice) => (
        <Button
          key={choice}
          look={choice === choices.at(-1) ? "primary" : "plain"}
          autoFocus={choice === choices.at(-1)}
          onClick={() => {
            closeDialog();
            onChoose(choice);
          }}
        >
          {labels[choice]}
        </Button>
      ))}
    </>
  );
}
