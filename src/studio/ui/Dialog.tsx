import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { IconButton } from "./Button.tsx";
import { closeDialog } from "./dialogs.ts";
import css from "./overlay.module.css";

interface DialogProps {
  readonly title: string;
  /** `bare` has no heading or padding, for a picker. */
  readonly size?: "normal" | "wide" | "bare";
  readonly footer?: ReactNode;
  /** Called for Enter in a field, and for a button of type `submit`. */
  readonly onSubmit?: () => void;
  readonly children: ReactNode;
}

/** A menu closes when its item is chosen, so the button that opened it stands for the item. */
function focusedControl(): Element | null {
  const menuButton = document.activeElement?.closest('[role="menu"]')?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : document.activeElement;
}

export function Dialog({ title, size = "normal", footer, onSubmit, children }: DialogProps): ReactNode {
  const [opener] = useState(focusedControl);
  const returnFocus = (event: Event): void => {
    event.preventDefault();
    // What the dialog did may have moved the keyboard on purpose, as to the editor.
    if (document.activeElement === document.body && (opener instanceof HTMLElement || opener instanceof SVGElement))
      opener.focus();
  };
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className={css.backdrop} />
        <Radix.Content
          className={css.dialog}
          data-size={size}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Radix.Title>{title}</Radix.Title>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <div className={css.dialogBody}>{children}</div>
            {footer && <div className={css.dialogFooter}>{footer}</div>}
          </form>
          {size !== "bare" && (
            <span className={css.close}>
              <IconButton icon={X} label="Close" onClick={closeDialog} />
            </span>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
