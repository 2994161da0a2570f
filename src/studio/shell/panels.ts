import { Files, History, type LucideIcon } from "lucide-react";
import { type ComponentType, lazy } from "react";
import { FileTree } from "../files/FileTree.tsx";

export interface SidebarPanel {
  readonly id: string;
  readonly title: string;
  readonly icon: LucideIcon;
  /** Starts with a `SidebarHead`. All but the first are loaded with `lazy`. */
  readonly Component: ComponentType;
}

export const SIDEBAR_PANELS: readonly SidebarPanel[] = [
  { id: "files", title: "Files", icon: Files, Component: FileTree },
  { id: "history", title: "History", icon: History, Component: lazy(() => import("../history/HistoryPanel.tsx")) },
];
