import { replay } from "../session/perform.ts";

/** Set once Monaco has loaded: takes the step in the open file's text, and says if that was the nearest one. */
export const textHistory = { take: (_direction: "undo" | "redo"): boolean => false };

/** Typing and gestures share one undo. A gesture that touched several files is undone in all of them. */
export function undoOrRedo(direction: "undo" | "redo"): void {
  if (!textHistory.take(direction)) void replay(direction);
}
