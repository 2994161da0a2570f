import type { LucideIcon } from "lucide-react";

/** Something to do from the command palette. */
export interface Command {
  readonly title: string;
  readonly icon: LucideIcon;
  readonly run: () => unknown;
}

/** Listed in `shortcuts.ts`, since a key must work before the palette's code has arrived. */
export interface KeyedCommand extends Command {
  /** The letter that, with Ctrl or ⌘, runs it from anywhere. A capital needs Shift too. */
  readonly key?: string;
}

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function shortcutLabel(key: string): string {
  const shift = key !== key.toLowerCase();
  return IS_APPLE ? `${shift ? "⇧" : ""}⌘${key.toUpperCase()}` : `Ctrl+${shift ? "Shift+" : ""}${key.toUpperCase()}`;
}

/** On a Mac, Ctrl with a letter edits text, so only ⌘ counts there. */
export function keyOf(event: KeyboardEvent): string | undefined {
  if (!(IS_APPLE ? event.metaKey : event.ctrlKey) || event.altKey) return undefined;
  return event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
}
