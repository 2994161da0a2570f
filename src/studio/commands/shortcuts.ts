import { undoOrRedo } from "../editor/undo.ts";
import { searchCommands } from "../search/commands.ts";
import { useDialog } from "../ui/dialogs.ts";
import { keyOf } from "./command.ts";
import { focusNextRegion } from "./next-region.ts";
import { screenCommands } from "./screen-commands.tsx";

export const KEYED_COMMANDS = [...screenCommands, ...searchCommands];

const UNDO_KEYS = new Map<string, "undo" | "redo">([
  ["z", "undo"],
  ["Z", "redo"],
  ["y", "redo"],
]);

/** A text field has an undo of its own, until a form has committed it. The code editor's goes through ours. */
function isTextField(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio]), textarea:not(.inputarea)") &&
    !target.matches("[data-committed=true]")
  );
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  if (event.key === "F6" && !useDialog.getState().dialog) return () => focusNextRegion(event.shiftKey ? -1 : 1);
  const key = keyOf(event);
  if (key === undefined) return undefined;
  const direction = UNDO_KEYS.get(key);
  if (direction) return isTextField(event.target) ? undefined : () => undoOrRedo(direction);
  return KEYED_COMMANDS.find((command) => command.key === key)?.run;
}

export function listenForShortcuts(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const run = actionFor(event);
    if (!run) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  // Captured, since Monaco would take Ctrl+K for the start of a chord.
  addEventListener("keydown", onKeyDown, { capture: true });
}
