import { Files, History, type LucideIcon, Package, Search } from "lucide-react";
import type { ComponentType } from "react";
import { FileTree } from "../files/FileTree.tsx";
import { lazy } from "../ui/lazy.tsx";

export interface SidebarPanel {
  readonly id: string;
  readonly title: string;
  readonly icon: LucideIcon;
  /** Starts with a `SidebarHead`. All but the first are loaded with `lazy`. */
  readonly Component: ComponentType;
}

export const SIDEBAR_PANELS: readonly SidebarPanel[] = [
  { id: "files", title: "Files", icon: Files, Component: FileTree },
  { id: "search", title: "Search", icon: Search, Component: lazy(() => import("../search/SearchPanel.tsx")) },
  { id: "packages", title: "Packages", icon: Package, Component: lazy(() => import("../packages/PackagesPanel.tsx")) },
  { id: "history", title: "History", icon: History, Component: lazy(() => import("../history/HistoryPanel.tsx")) },
];
