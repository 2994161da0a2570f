import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import css from "./overlay.module.css";

interface MenuProps extends Pick<DropdownMenu.DropdownMenuProps, "open" | "onOpenChange"> {
  readonly trigger: ReactElement;
  readonly align?: "start" | "end";
  readonly children: ReactNode;
}

export function Menu({ trigger, align = "start", children, ...control }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} {...control}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={css.menu} align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps extends DropdownMenu.DropdownMenuItemProps {
  readonly icon?: LucideIcon;
  /** Shown at the end, and no part of the item's name. */
  readonly hint?: string;
}

export function MenuItem({ icon: Icon, hint, children, ...props }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={css.item} {...props}>
      {Icon && <Icon />}
      <span>{children}</span>
      {hint && <small aria-hidden>{hint}</small>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className={css.separator} />;
}
