import { FileUp, FolderUp, Upload } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { importFiles, importFolder } from "./import.tsx";
import { filesInput, folderInput, pickFiles, pickFolder } from "./pickers.ts";
import css from "./transfer.module.css";

function importing(take: (files: readonly File[]) => Promise<void>) {
  return ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = [...(target.files ?? [])];
    // Or choosing the same file again would be no change.
    target.value = "";
    if (files.length > 0) void take(files);
  };
}

export function ImportMenu(): ReactNode {
  const input = { type: "file", multiple: true, tabIndex: -1, className: css.input };
  return (
    <>
      <Menu
        align="end"
        trigger={
          <Button look="quiet" icon={Upload}>
            Import
          </Button>
        }
      >
        <MenuItem icon={FileUp} onSelect={pickFiles}>
          Files or a zip…
        </MenuItem>
        <MenuItem icon={FolderUp} onSelect={() => void pickFolder()}>
          A copy of a folder…
        </MenuItem>
      </Menu>
      <input {...input} ref={filesInput} aria-label="Import files or zip" onChange={importing(importFiles)} />
      <input
        {...input}
        {...{ webkitdirectory: "" }}
        ref={folderInput}
        aria-label="Import folder"
        onChange={importing(importFolder)}
      />
    </>
  );
}
