import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Dialog } from "./Dialog.tsx";
import { closeDialog } from "./dialogs.ts";
import css from "./overlay.module.css";

export interface Choice {
  /** Unique, and what a search matches along with `detail`. */
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  readonly hint?: string;
  readonly icon?: LucideIcon;
  readonly choose: () => void;
}

interface PickerProps {
  readonly title: string;
  readonly placeholder: string;
  readonly choices: readonly Choice[];
  /** Given if the caller searches; otherwise the picker filters `choices` itself. */
  readonly onSearch?: (search: string) => void;
  /** Given while `choices` are still those of an earlier search, to take an Enter that comes before the new ones. */
  readonly onEarlyEnter?: () => void;
}

/** A searchable list in a dialog. */
export default function PickerDialog({ title, placeholder, choices, onSearch, onEarlyEnter }: PickerProps): ReactNode {
  // The caller's results may come later than the keystroke, and then the first of them is the one that Enter takes.
  const first = choices[0]?.id;
  const [current, setCurrent] = useState<{ id: string; among?: string }>();
  const isKept = current?.among === first && choices.some(({ id }) => id === current?.id);
  const controlled = onSearch && {
    value: (isKept ? current?.id : first) ?? "",
    onValueChange: (id: string) => setCurrent({ id, among: first }),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !onEarlyEnter) return;
    event.preventDefault();
    closeDialog();
    onEarlyEnter();
  };
  return (
    <Dialog title={title} size="bare">
      <Command label={title} className={css.picker} shouldFilter={!onSearch} loop {...controlled} onKeyDown={onKeyDown}>
        <Command.Input placeholder={placeholder} onValueChange={onSearch} />
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {choices.map(({ id, label, detail, hint, icon: Icon, choose }) => (
            <Command.Item
              key={id}
              value={id}
              keywords={[label, detail ?? ""]}
              className={css.item}
              onSelect={() => {
                closeDialog();
                choose();
              }}
            >
              {Icon && <Icon />}
              <span>
                {label} <em>{detail}</em>
              </span>
              {hint && <small>{hint}</small>}
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
