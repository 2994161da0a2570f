import {
  ChevronRight,
  Ellipsis,
  FilePlus,
  FileSymlink,
  Folder,
  FolderOpen,
  FolderPlus,
  Pencil,
  Trash2,
} from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useId, useMemo, useState } from "react";
import type { Severity } from "../../engine/text/diagnostic.ts";
import type { FileRow } from "../../worker/engine/queries/files.ts";
import { useProblems } from "../problems/use-problems.ts";
import { useEngine } from "../session/engine.ts";
import { SidebarHead } from "../shell/SidebarHead.tsx";
import { baseName, foldersAbove, openFile, setExpanded, useScreen } from "../state/screen.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { EmptyState } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { createFile, createFolder, move, remove, rename } from "./actions.ts";
import { FileIcon } from "./FileIcon.tsx";
import css from "./files.module.css";

const ROW_HEIGHT = 26;
const DRAGGED_PATH = "application/x-drydock-path";

function folderOf({ kind, path }: FileRow): string {
  return kind === "folder" ? path : (foldersAbove(path).at(-1) ?? "");
}

function dropInto(folder: string): { onDragOver(event: DragEvent): void; onDrop(event: DragEvent): void } {
  return {
    onDragOver: (event) => event.dataTransfer.types.includes(DRAGGED_PATH) && event.preventDefault(),
    onDrop(event) {
      const from = event.dataTransfer.getData(DRAGGED_PATH);
      if (!from) return;
      event.stopPropagation();
      void move(from, folder === "" ? baseName(from) : `${folder}/${baseName(from)}`);
    },
  };
}

/** A folder shows the worst fault inside it. The files come worst first. */
function useFaults(): Map<string, Severity> {
  const files = useProblems()?.files;
  return useMemo(
    () =>
      new Map(
        files
          ?.flatMap(([path, worst]) => [path, ...foldersAbove(path)].map((each) => [each, worst] as const))
          .reverse(),
      ),
    [files],
  );
}

export function FileTree(): ReactNode {
  const expanded = useScreen((screen) => screen.expanded);
  const open = useScreen((screen) => screen.open);
  const rows = useEngine("fileRows", { expanded }, { ignoresTyping: true });
  const faults = useFaults();
  const id = useId();
  // The keyboard's row goes back to the open file whenever another one opens.
  const [chosen, setChosen] = useState<{ path: string; open?: string }>();
  const focused = chosen && chosen.open === open ? chosen.path : open;
  const current = useMemo(() => rows?.findIndex(({ path }) => path === focused) ?? -1, [rows, focused]);
  const focus = (path: string | undefined): void => setChosen(path === undefined ? chosen : { path, open });

  const [menuFor, setMenuFor] = useState<string>();
  const showMenu = (path: string | undefined): void => {
    setMenuFor(path);
    if (path === undefined) document.getElementById(id)?.focus();
    else focus(path);
  };

  const activate = ({ kind, path }: FileRow): void => {
    focus(path);
    if (kind === "folder") setExpanded(path, !expanded.includes(path));
    else openFile(path);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows?.[Math.max(current, 0)];
    if (!rows || !row || event.target !== event.currentTarget) return;
    const isOpen = expanded.includes(row.path);
    const keys: Record<string, () => void> = {
      ArrowDown: () => focus(rows[current + 1]?.path),
      ArrowUp: () => focus(rows[current - 1]?.path),
      Home: () => focus(rows[0]?.path),
      End: () => focus(rows.at(-1)?.path),
      ArrowRight: () => (row.kind === "folder" && !isOpen ? activate(row) : focus(rows[current + 1]?.path)),
      ArrowLeft: () => (isOpen ? activate(row) : focus(foldersAbove(row.path).at(-1))),
      Enter: () => activate(row),
      F2: () => rename(row.path),
      Delete: () => remove(row.path),
      ContextMenu: () => showMenu(row.path),
      ...(event.shiftKey && { F10: () => showMenu(row.path) }),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]!();
  };

  return (
    <>
      <SidebarHead title="Files">
        <IconButton icon={FilePlus} label="New file" onClick={() => createFile()} />
        <IconButton icon={FolderPlus} label="New folder" onClick={() => createFolder()} />
      </SidebarHead>
      {rows?.length === 0 && (
        <EmptyState
          icon={FolderOpen}
          title="No files yet"
          actions={<Button onClick={() => createFile()}>Create a file</Button>}
        >
          Drop a folder or a zip anywhere to open it.
        </EmptyState>
      )}
      {rows && rows.length > 0 && (
        <VirtualList
          items={rows}
          rowHeight={ROW_HEIGHT}
          current={current}
          id={id}
          role="tree"
          aria-label="Files"
          tabIndex={0}
          aria-activedescendant={current < 0 ? undefined : id + current}
          onKeyDown={onKeyDown}
          onContextMenu={(event) => event.preventDefault()}
          {...dropInto("")}
        >
          {(row, index) => {
            const isOpen = row.kind === "folder" ? expanded.includes(row.path) : undefined;
            return (
              <div
                id={id + index}
                role="treeitem"
                className={css.row}
                style={{ paddingLeft: 6 + row.depth * 12 }}
                aria-label={row.name}
                aria-level={row.depth + 1}
                aria-expanded={isOpen}
                aria-selected={row.path === open}
                data-current={index === current}
                data-fault={faults.get(row.path)}
                title={row.path}
                draggable
                onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_PATH, row.path)}
                onClick={() => activate(row)}
                onContextMenu={() => showMenu(row.path)}
                {...dropInto(folderOf(row))}
              >
                <ChevronRight className={css.chevron} />
                <FileIcon
                  path={row.path}
                  plain={{ folder: isOpen ? FolderOpen : Folder, link: FileSymlink, file: undefined }[row.kind]}
                />
                <span className={css.name}>{row.name}</span>
                <RowMenu
                  row={row}
                  open={menuFor === row.path}
                  onOpenChange={(shown) => showMenu(shown ? row.path : undefined)}
                />
              </div>
            );
          }}
        </VirtualList>
      )}
    </>
  );
}

function RowMenu({
  row,
  ...control
}: {
  row: FileRow;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}): ReactNode {
  return (
    <span className={css.more} onClick={(event) => event.stopPropagation()}>
      <Menu {...control} trigger={<IconButton icon={Ellipsis} label={`Actions for ${row.name}`} tabIndex={-1} />}>
        <MenuItem icon={FilePlus} onSelect={() => createFile(folderOf(row))}>
          New file
        </MenuItem>
        <MenuItem icon={FolderPlus} onSelect={() => createFolder(folderOf(row))}>
          New folder
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Pencil} hint="F2" onSelect={() => rename(row.path)}>
          Rename or move
        </MenuItem>
        <MenuItem icon={Trash2} hint="Del" onSelect={() => remove(row.path)}>
          Delete
        </MenuItem>
      </Menu>
    </span>
  );
}
