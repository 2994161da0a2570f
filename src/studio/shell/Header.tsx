import { Search, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { shortcutLabel } from "../commands/command.ts";
import { showPalette } from "../commands/screen-commands.tsx";
import { useSession } from "../session/session.ts";
import { share } from "../transfer/export.tsx";
import { ExportMenu } from "../transfer/ExportMenu.tsx";
import { ImportMenu } from "../transfer/ImportMenu.tsx";
import { Button } from "../ui/Button.tsx";
import { Spacer } from "../ui/Layout.tsx";
import { EvictionHint } from "../workspaces/EvictionHint.tsx";
import { WorkspaceMenu } from "../workspaces/WorkspaceMenu.tsx";
import { SaveStatus } from "./SaveStatus.tsx";
import css from "./shell.module.css";

export function Header(): ReactNode {
  const workspace = useSession((session) => session.workspace);
  const isOpen = "id" in workspace;
  return (
    <header className={css.header} data-region>
      <h1 className={css.brand}>
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Drydock</span>
      </h1>
      {isOpen && <WorkspaceMenu id={workspace.id} name={workspace.name} />}
      <Spacer />
      <EvictionHint />
      <SaveStatus />
      <ImportMenu />
      <ExportMenu disabled={!isOpen} />
      <Button look="quiet" icon={Share2} disabled={!isOpen} onClick={share}>
        Share
      </Button>
      <button type="button" className={css.commands} aria-label="Commands" onClick={showPalette}>
        <Search />
        <span>Commands</span>
        <kbd>{shortcutLabel("k")}</kbd>
      </button>
    </header>
  );
}
