import { Search as SearchIcon } from "lucide-react";
import { create } from "zustand";
import type { Search } from "../../engine/assist/search.ts";
import type { KeyedCommand } from "../commands/command.ts";
import { showSidebar } from "../state/screen.ts";

/** In memory only, since people search for keys too. `calls` counts the times that the panel was asked for. */
export const useSearch = create<Search & { calls: number }>(() => ({
  text: "",
  matchCase: false,
  wholeWord: false,
  calls: 0,
}));

function showSearch(): void {
  showSidebar("search");
  useSearch.setState(({ calls }) => ({ calls: calls + 1 }));
}

export const searchCommands: readonly KeyedCommand[] = [
  { title: "Search in all files", icon: SearchIcon, key: "F", run: showSearch },
];
