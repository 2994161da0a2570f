import { Crosshair, Info, Lightbulb, Link, ListTree, TextCursorInput } from "lucide-react";
import { create } from "zustand";
import type { Command } from "../commands/command.ts";
import { useScreen } from "../state/screen.ts";
import { notify } from "../ui/notices.ts";

/** The Monaco action that the editor is asked to run. It clears the request once it has. */
export const useEditorAction = create<{ action?: string }>(() => ({}));

const running = (action: string) => (): void => {
  if (useScreen.getState().open === undefined) return notify("Open a file first.");
  useScreen.setState({ viewsMaximised: false });
  useEditorAction.setState({ action });
};

export const editorCommands: readonly Command[] = [
  { title: "Outline of this file", icon: ListTree, run: running("editor.action.quickOutline") },
  { title: "Explain what is at the cursor", icon: Info, run: running("editor.action.showHover") },
  { title: "Go to definition", icon: Crosshair, run: running("editor.action.revealDefinition") },
  { title: "Find references", icon: Link, run: running("editor.action.goToReferences") },
  { title: "Rename everywhere", icon: TextCursorInput, run: running("editor.action.rename") },
  { title: "Quick fix", icon: Lightbulb, run: running("editor.action.quickFix") },
];
