import { Pin as PinIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type Pin, setPinned } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";

/** Pinning moves a view to another pane, whose button then takes over the keyboard. */
let handedOver: { readonly view: string; readonly pinned: boolean } | undefined;

export function PinButton({ pin, title, pinned }: { pin: Pin; title: string; pinned: boolean }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (handedOver?.pinned !== pinned) return;
    // An unpinned view may be shown nowhere, so any pane that follows the open file will do.
    if (pinned ? handedOver.view !== pin.view : document.activeElement !== document.body) return;
    handOver(undefined);
    button.current!.focus();
  });
  return (
    <IconButton
      ref={button}
      icon={PinIcon}
      label={`Pin ${title}`}
      title={pinned ? "Unpin" : `Pin ${title}: keep it on screen while you open other files`}
      aria-pressed={pinned}
      onClick={() => {
        handOver({ view: pin.view, pinned: !pinned });
        setPinned(pin, !pinned);
      }}
    />
  );
}

function handOver(to: typeof handedOver): void {
  handedOver = to;
}
