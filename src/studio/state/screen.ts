import { create } from "zustand";
import type { FileChange } from "../../engine/files/plan.ts";
import type { OptionValue } from "../../engine/packages/recipes/options.ts";
import type { ExpectedIdentity } from "../../engine/release/expected.ts";

export type AnswerBook = Readonly<Record<string, Readonly<Record<string, OptionValue>>>>;

/** A view that stays on screen for one file, whichever file is open. */
export interface Pin {
  readonly view: string;
  readonly path: string;
}

export type PhonePane = "files" | "text" | "view" | "problems";

/** How one workspace is laid out. It is kept between visits, so it never holds a secret. */
export interface Screen {
  readonly tabs: readonly string[];
  readonly open: string | undefined;
  readonly expanded: readonly string[];
  readonly sidebar: string | undefined;
  /** The views that the user chose, latest first. Each pane shows the first that applies to its file. */
  readonly preferredViews: readonly string[];
  readonly pins: readonly Pin[];
  /** Undecided until the workspace has first been checked. */
  readonly problemsOpen: boolean | undefined;
  /** The one pane that a narrow screen shows. */
  readonly phonePane: PhonePane;
  /** Whether the views have the editor's room too. */
  readonly viewsMaximised: boolean;
  /** The stack to show for a layer that several stacks share, by name. */
  readonly stack: string | undefined;
  /** The folder of the core that recipes are tried on. */
  readonly core: string | undefined;
  /** The answers that are not secret, by recipe path and option id. */
  readonly answers: AnswerBook;
  /** By the release's path. */
  readonly expectedIdentities: readonly [path: string, expected: ExpectedIdentity][];
}

const FRESH: Screen = {
  tabs: [],
  open: undefined,
  expanded: [],
  sidebar: "files",
  preferredViews: [],
  pins: [],
  problemsOpen: undefined,
  phonePane: "view",
  viewsMaximised: false,
  stack: undefined,
  core: undefined,
  answers: {},
  expectedIdentities: [],
};

export const useScreen = create<Screen>(() => FRESH);

let storageKey: string | undefined;

// The layout is a convenience: a browser that refuses to keep it must not stop the studio.
useScreen.subscribe((screen) => {
  try {
    if (storageKey) localStorage.setItem(storageKey, JSON.stringify(screen));
  } catch {}
});

function storedScreen(key: string): Partial<Screen> | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? "null") as Partial<Screen> | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Switches to a workspace's screen, and tells whether one was stored. */
export function restoreScreen(workspaceId: string, initial: Partial<Screen> = {}): boolean {
  const key = `drydock.screen.${workspaceId}`;
  const stored = storedScreen(key);
  storageKey = undefined;
  useScreen.setState({ ...FRESH, ...initial, ...stored }, true);
  storageKey = key;
  const { open } = useScreen.getState();
  if (open !== undefined) openFile(open);
  return stored !== undefined;
}

export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function openFile(path: string): void {
  useScreen.setState(({ tabs, expanded, phonePane }) => ({
    open: path,
    phonePane: phonePane === "files" ? "text" : phonePane,
    tabs: tabs.includes(path) ? tabs : [...tabs, path],
    expanded: [...new Set([...expanded, ...foldersAbove(path)])],
  }));
}

export function closeTab(path: string): void {
  useScreen.setState(({ tabs, open }) => {
    const left = tabs.filter((tab) => tab !== path);
    return { tabs: left, open: open === path ? left[Math.min(tabs.indexOf(path), left.length - 1)] : open };
  });
}

export function setExpanded(folder: string, isExpanded: boolean): void {
  useScreen.setState(({ expanded }) => ({
    expanded: [...expanded.filter((each) => each !== folder), ...(isExpanded ? [folder] : [])],
  }));
}

export function showView(view: string): void {
  useScreen.setState(({ preferredViews }) => ({
    phonePane: "view",
    preferredViews: [view, ...preferredViews.filter((each) => each !== view)],
  }));
}

export function showSidebar(sidebar: string): void {
  useScreen.setState({ sidebar, phonePane: "files" });
}

/** A view is pinned for one file at a time. */
export function setPinned(pin: Pin, pinned: boolean): void {
  useScreen.setState(({ pins }) => ({
    pins: [...pins.filter(({ view }) => view !== pin.view), ...(pinned ? [pin] : [])],
  }));
}

/** Closes the tabs and pins of files that are no longer there. */
export function forgetPaths(changes: readonly FileChange[]): void {
  const gone = new Set(changes.filter(({ after }) => after === null).map(({ path }) => path));
  const { tabs, pins } = useScreen.getState();
  for (const tab of tabs) if (gone.has(tab)) closeTab(tab);
  for (const pin of pins) if (gone.has(pin.path)) setPinned(pin, false);
}

/** Takes what was kept by path, before a move, to the new paths. Answers and identities stay too, for an undo. */
export function followMove(before: Screen, from: string, to: string): void {
  const moved = (path: string): string => (`${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path);
  const copied = <Value>(entries: readonly [string, Value][]): Map<string, Value> =>
    new Map([
      ...entries,
      ...entries.flatMap(([path, value]): [string, Value][] => (moved(path) === path ? [] : [[moved(path), value]])),
    ]);
  useScreen.setState({
    tabs: before.tabs.map(moved),
    pins: before.pins.map((pin) => ({ ...pin, path: moved(pin.path) })),
    core: before.core && moved(before.core),
    answers: Object.fromEntries(copied(Object.entries(before.answers))),
    expectedIdentities: [...copied(before.expectedIdentities)],
  });
  if (before.open !== undefined && moved(before.open) !== before.open) openFile(moved(before.open));
}
