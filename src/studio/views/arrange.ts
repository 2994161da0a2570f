import type { Subject } from "../../engine/workspace/subject.ts";
import type { Pin } from "../state/screen.ts";
import { VIEWS } from "./registry.ts";
import type { View } from "./view.ts";

// Which views go in which pane. No region is ever on screen twice.

export function viewOf(pin: Pin): View | undefined {
  return VIEWS.find(({ id }) => id === pin.view);
}

export function isPinOf({ path, files }: Subject, pin: Pin): boolean {
  return pin.path === path || files.includes(pin.path);
}

export function unpinned(views: readonly View[], pins: readonly Pin[]): View[] {
  return views.filter(({ region }) => !pins.some((pin) => viewOf(pin)?.region === region));
}

function viewsFor(subject: Subject, pane: View["pane"]): View[] {
  return VIEWS.filter((view) => view.pane === pane && view.appliesTo(subject));
}

/** The tabs of each pane that follows the open file. A pinned pane stands in for one that it has the tabs of. */
export function followingPanes(subject: Subject, pins: readonly Pin[]): View[][] {
  const standsIn = (pin: Pin, views: readonly View[]): boolean =>
    pin.view === views[0]?.id || (isPinOf(subject, pin) && views.some(({ id }) => id === pin.view));
  return [viewsFor(subject, undefined), viewsFor(subject, "lower")]
    .filter((views) => !pins.some((pin) => standsIn(pin, views)))
    .map((views) => unpinned(views, pins))
    .filter((views) => views.length > 0);
}

export function pinnedTabs(subject: Subject, pin: Pin, pins: readonly Pin[]): View[] {
  const others = pins.filter((each) => each !== pin);
  return unpinned(viewsFor(subject, viewOf(pin)?.pane), others);
}

/** One column for up to two pins, and two for more. They go in the order of the views, so Changes is under Options. */
export function pinnedColumns(pins: readonly Pin[]): Pin[][] {
  const ordered = VIEWS.flatMap(({ id }) => pins.filter(({ view }) => view === id));
  const split = ordered.length > 2 ? Math.floor(ordered.length / 2) : 0;
  return [ordered.slice(0, split), ordered.slice(split)].filter((column) => column.length > 0);
}

/** The view that the user last chose among these, or else the first. */
export function preferredOf(views: readonly View[], preferred: readonly string[]): View | undefined {
  return preferred.flatMap((id) => views.filter((view) => view.id === id))[0] ?? views[0];
}
