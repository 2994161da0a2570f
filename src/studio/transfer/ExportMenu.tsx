import { Box, Download, FolderArchive, Library } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { exportPart, exportZip } from "./export.tsx";

export function ExportMenu({ disabled }: { disabled: boolean }): ReactNode {
  return (
    <Menu
      align="end"
      trigger={
        <Button look="quiet" icon={Download} disabled={disabled}>
          Export
        </Button>
      }
    >
      <MenuItem icon={Box} hint="for agents/" onSelect={() => void exportPart("core")}>
        Core as zip
      </MenuItem>
      <MenuItem icon={Library} onSelect={() => void exportPart("repository")}>
        Repository as zip
      </MenuItem>
      <MenuItem icon={FolderArchive} onSelect={() => void exportZip()}>
        Workspace as zip
      </MenuItem>
    </Menu>
  );
}
