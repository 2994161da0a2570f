import { Box, FileUp, FolderArchive, FolderUp, Library, Share2 } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { exportPart, exportZip, share } from "./export.tsx";
import { pickFiles, pickFolder } from "./pickers.ts";

export const transferCommands: readonly Command[] = [
  { title: "Import files or a zip", icon: FileUp, run: pickFiles },
  { title: "Import a folder", icon: FolderUp, run: pickFolder },
  { title: "Export a core as zip", icon: Box, run: () => exportPart("core") },
  { title: "Export a repository as zip", icon: Library, run: () => exportPart("repository") },
  { title: "Export the workspace as zip", icon: FolderArchive, run: () => exportZip() },
  { title: "Share a link", icon: Share2, run: share },
];
