import { create } from "zustand";
import type { Place } from "../../engine/text/diagnostic.ts";
import type { Position, Range } from "../../engine/text/lines.ts";
import { ask } from "../session/engine.ts";
import { openFile, useScreen } from "./screen.ts";

interface Cursor {
  /** Where the user last put the editor's cursor. Views follow it; a `reveal` does not move it. */
  readonly at?: Position & { readonly path: string };
  /** What the editor is asked to show next. It clears the request once it has. */
  readonly request?: { readonly path: string; readonly range?: Range; readonly focus: boolean };
}

export const useCursor = create<Cursor>(() => ({}));

export function revealRange(path: string, range: Range | undefined, focus = true): void {
  openFile(path);
  if (focus) useScreen.setState({ viewsMaximised: false, phonePane: "text" });
  useCursor.setState({ request: { path, range, focus } });
}

/** Opens a place's file and selects it. Without `focus`, the keyboard stays in the view that asked. */
export async function reveal(at: Place | undefined, { focus = true } = {}): Promise<void> {
  const found = at && (await ask("locate", at));
  if (found) revealRange(found.path, found.range, focus);
}
