import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown, Folder, LayoutGrid, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { showGallery } from "../overview/views.ts";
import { openWorkspace } from "../session/open.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { shortTime } from "../ui/time.ts";
import { recoverWorkspace, useDeleted, workspaceCommands } from "./actions.ts";
import css from "./workspaces.module.css";

export function WorkspaceMenu({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Menu
      trigger={
        <button type="button" className={css.trigger} aria-label={`Workspace: ${name}`}>
          <span>{name}</span>
          <ChevronDown />
        </button>
      }
    >
      {workspaceCommands.map(({ title, icon, run }) => (
        <MenuItem key={title} icon={icon} onSelect={run}>
          {title}
        </MenuItem>
      ))}
      <MenuItem icon={LayoutGrid} onSelect={showGallery}>
        Open an example
      </MenuItem>
      <MenuSeparator />
      <Workspaces current={id} />
    </Menu>
  );
}

/** Listed afresh each time that the menu opens, since other tabs make workspaces too. */
function Workspaces({ current }: { current: string }): ReactNode {
  const deleted = useDeleted((state) => state.deleted);
  const { data: stored } = useQuery({
    queryKey: ["workspaces", useSession((session) => session.generation)],
    queryFn: async () => (await storageWorker.call((storage) => storage.list())) ?? [],
    staleTime: 0,
  });
  return (
    <>
      {stored?.map(({ id, name, changedAt }) => (
        <MenuItem
          key={id}
          icon={id === current ? Check : Folder}
          aria-current={id === current}
          hint={shortTime(changedAt)}
          onSelect={() => id !== current && void openWorkspace(id)}
        >
          {name}
        </MenuItem>
      ))}
      {deleted.map(({ id, name }) => (
        <MenuItem key={id} icon={Undo2} hint="deleted" onSelect={() => void recoverWorkspace(id)}>
          Bring back {name}
        </MenuItem>
      ))}
    </>
  );
}
