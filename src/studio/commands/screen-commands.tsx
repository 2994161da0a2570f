import {
  Command as CommandIcon,
  FileSearch,
  PanelBottom,
  PanelLeft,
  PinOff,
  Redo2,
  Save,
  SunMoon,
  Undo2,
  X,
} from "lucide-react";
import { undoOrRedo } from "../editor/undo.ts";
import { saveNow } from "../session/saving.ts";
import { closeTab, useScreen } from "../state/screen.ts";
import { toggleTheme } from "../state/theme.ts";
import { showDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";
import type { KeyedCommand } from "./command.ts";

const CommandPalette = lazy(() => import("./CommandPalette.tsx"));
const OpenByPath = lazy(() => import("./OpenByPath.tsx"));

export const showPalette = (): void => showDialog(<CommandPalette />);
const showOpenByPath = (): void => showDialog(<OpenByPath />);

export const screenCommands: readonly KeyedCommand[] = [
  { title: "Open a file by path", icon: FileSearch, key: "p", run: showOpenByPath },
  { title: "Show all commands", icon: CommandIcon, key: "k", run: showPalette },
  { title: "Undo", icon: Undo2, run: () => undoOrRedo("undo") },
  { title: "Redo", icon: Redo2, run: () => undoOrRedo("redo") },
  { title: "Save now", icon: Save, key: "s", run: saveNow },
  {
    title: "Show or hide the sidebar",
    icon: PanelLeft,
    key: "b",
    run: () => useScreen.setState(({ sidebar }) => ({ sidebar: sidebar ? undefined : "files" })),
  },
  {
    title: "Show or hide problems",
    icon: PanelBottom,
    key: "j",
    run: () => useScreen.setState(({ problemsOpen }) => ({ problemsOpen: !problemsOpen })),
  },
  { title: "Close this tab", icon: X, run: () => closeTab(useScreen.getState().open ?? "") },
  { title: "Unpin all views", icon: PinOff, run: () => useScreen.setState({ pins: [] }) },
  { title: "Switch between light and dark", icon: SunMoon, run: toggleTheme },
];
