import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { shortcutLabel } from "../commands/command.ts";
import { showPalette } from "../commands/screen-commands.tsx";
import { ImportMenu } from "../transfer/ImportMenu.tsx";
import { useSession } from "../session/session.ts";
import { Spacer } from "../ui/Layout.tsx";
import { SaveStatus } from "./SaveStatus.tsx";
import css from "./shell.module.css";

export function Header(): ReactNode {
  const workspace = useSession((session) => session.workspace);
  return (
    <header className={css.header}>
      <h1 className={css.brand}>
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Drydock</span>
      </h1>
      {"name" in workspace && workspace.name}
      <Spacer />
      <SaveStatus />
      <ImportMenu />
      <button type="button" className={css.commands} aria-label="Commands" onClick={showPalette}>
        <Search />
        <span>Commands</span>
        <kbd>{shortcutLabel("k")}</kbd>
      </button>
    </header>
  );
}
