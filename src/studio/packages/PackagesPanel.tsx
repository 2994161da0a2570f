import { Box, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { SidebarHead } from "../shell/SidebarHead.tsx";
import { openFile } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";
import { Muted } from "../ui/Layout.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { Badge } from "../ui/Status.tsx";
import { packageCommands } from "./actions.tsx";
import { Catalog } from "./Catalog.tsx";
import css from "./catalog.module.css";

export default function PackagesPanel(): ReactNode {
  const cores = useEngine("coreSummaries", undefined);
  const writable = useWritable();
  return (
    <>
      <SidebarHead title="Packages">
        <Menu align="end" trigger={<IconButton icon={Plus} label="New from a template" disabled={!writable} />}>
          {packageCommands.map(({ title, icon, run }) => (
            <MenuItem key={title} icon={icon} onSelect={run}>
              {title}
            </MenuItem>
          ))}
        </Menu>
      </SidebarHead>
      <Catalog />
      {cores && cores.length > 0 && (
        <ul className={css.cores} aria-label="Cores">
          {cores.map(({ core, name, file, packages }) => (
            <li key={core}>
              <button type="button" title={core} onClick={() => openFile(file)}>
                <Box />
                <b>{name}</b>
                <span>
                  {packages.length === 0 && <Muted>Nothing installed</Muted>}
                  {packages.map(({ id, drifted }, index) => (
                    <Badge key={index} tone={drifted ? "warning" : "success"}>
                      {drifted ? `${id}, drifted` : id}
                    </Badge>
                  ))}
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
