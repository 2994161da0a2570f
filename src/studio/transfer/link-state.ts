import type { LinkState } from "../../exchange/link/link.ts";
import type { Screen } from "../state/screen.ts";

/** What a link carries of the sender's screen. */
export function linkStateOf(name: string, { open, preferredViews, stack }: Screen): LinkState {
  return { name, openFile: open, view: preferredViews[0], earlierViews: preferredViews.slice(1), stack };
}

export function screenOf({ openFile, view, earlierViews = [], stack }: LinkState): Partial<Screen> {
  return { open: openFile, preferredViews: view === undefined ? [] : [view, ...earlierViews], stack };
}
