import { DropdownMenu } from "radix-ui";
import { type FocusEvent, type ReactNode, type Ref, useImperativeHandle } from "react";
import { MenuParts } from "./Menu.tsx";
import css from "./overlay.module.css";

const PARTS = { Item: DropdownMenu.Item, Separator: DropdownMenu.Separator };

interface MenuPopupProps extends Pick<DropdownMenu.DropdownMenuProps, "open" | "onOpenChange" | "children"> {
  readonly buttonId: string;
  readonly align: "start" | "end";
}

/** Gives Radix the button that is already on the page, to place the menu by and to return the keyboard to. */
function ExistingButton({ id, ref }: { id: string; ref?: Ref<HTMLElement> }): ReactNode {
  useImperativeHandle(ref, () => document.getElementById(id)!, [id]);
  return null;
}

/** Radix does this itself only if it was mounted in time to see the key that opened the menu. */
function startOnFirstItem({ target, currentTarget: menu, relatedTarget }: FocusEvent): void {
  if (target === menu && !menu.contains(relatedTarget) && menu.matches(":focus-visible"))
    menu.querySelector<HTMLElement>("[role=menuitem]:not([data-disabled])")?.focus();
}

export default function MenuPopup({ buttonId, align, children, ...control }: MenuPopupProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} {...control}>
      <DropdownMenu.Trigger asChild>
        <ExistingButton id={buttonId} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={css.menu}
          aria-labelledby={buttonId}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onFocus={startOnFirstItem}
        >
          <MenuParts value={PARTS}>{children}</MenuParts>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
