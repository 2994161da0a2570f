import { undoOrRedo } from "../editor/undo.ts";
import { keyOf } from "./command.ts";
import { COMMANDS } from "./registry.ts";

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

function actionFor(key: string, target: EventTarget | null): (() => unknown) | undefined {
  const direction = UNDO_KEYS.get(key);
  if (direction) return isTextField(target) ? undefined : () => undoOrRedo(direction);
  return COMMANDS.find((command) => command.key === key)?.run;
}

export function listenForShortcuts(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = keyOf(event);
    const run = key && actionFor(key, event.target);
    if (!run) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  // Captured, since Monaco would take Ctrl+K for the start of a chord.
  addEventListener("keydown", onKeyDown, { capture: true });
}
