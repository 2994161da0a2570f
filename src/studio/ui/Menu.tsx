import type { LucideIcon } from "lucide-react";
import type { DropdownMenu } from "radix-ui";
import {
  cloneElement,
  type ComponentProps,
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useId,
  useState,
} from "react";
import { Boundary } from "./Boundary.tsx";
import { lazy } from "./lazy.tsx";
import css from "./overlay.module.css";

const MenuPopup = lazy(() => import("./MenuPopup.tsx"));

/** The popup lends these to its items, so that importing an item does not load the popup's code. */
export const MenuParts = createContext<Pick<typeof DropdownMenu, "Item" | "Separator"> | undefined>(undefined);

interface MenuProps extends Pick<DropdownMenu.DropdownMenuProps, "open" | "onOpenChange"> {
  readonly trigger: ReactElement<ComponentProps<"button">>;
  readonly align?: "start" | "end";
  readonly children: ReactNode;
}

/** Only a button until it is first opened, so a list can afford one in each row. */
export function Menu({ trigger, align = "start", children, ...control }: MenuProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false);
  const { open = ownOpen, onOpenChange = setOwnOpen } = control;
  const [wasOpened, setWasOpened] = useState(false);
  if (open && !wasOpened) setWasOpened(true);
  const buttonId = useId();
  return (
    <>
      {cloneElement(trigger, {
        id: buttonId,
        "aria-haspopup": "menu",
        "aria-expanded": open,
        onClick: () => onOpenChange(!open),
        onKeyDown(event) {
          if (event.key !== "ArrowDown") return;
          event.preventDefault();
          onOpenChange(true);
        },
      })}
      {wasOpened && (
        <Boundary>
          <MenuPopup buttonId={buttonId} align={align} open={open} onOpenChange={onOpenChange}>
            {children}
          </MenuPopup>
        </Boundary>
      )}
    </>
  );
}

interface MenuItemProps extends DropdownMenu.DropdownMenuItemProps {
  readonly icon?: LucideIcon;
  /** Shown at the end, and no part of the item's name. */
  readonly hint?: string;
}

export function MenuItem({ icon: Icon, hint, children, ...props }: MenuItemProps): ReactNode {
  const { Item } = use(MenuParts)!;
  return (
    <Item className={css.item} {...props}>
      {Icon && <Icon />}
      <span>{children}</span>
      {hint && <small aria-hidden>{hint}</small>}
    </Item>
  );
}

export function MenuSeparator(): ReactNode {
  const { Separator } = use(MenuParts)!;
  return <Separator className={css.separator} />;
}
