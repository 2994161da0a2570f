import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FileIcon } from "../files/FileIcon.tsx";
import { useProblems } from "../problems/use-problems.ts";
import { baseName, closeTab, foldersAbove, openFile, useScreen } from "../state/screen.ts";
import css from "./editor.module.css";

export function Tabs(): ReactNode {
  const tabs = useScreen((screen) => screen.tabs);
  const open = useScreen((screen) => screen.open);
  const faults = new Map(useProblems()?.files);
  return (
    <nav className={css.tabs} aria-label="Open files">
      {tabs.map((path) => {
        const name = baseName(path);
        const shared = tabs.some((other) => other !== path && baseName(other) === name);
        return (
          <div key={path} className={css.tab} data-open={path === open} ref={path === open ? keepInSight : undefined}>
            <button
              type="button"
              title={path}
              aria-current={path === open}
              data-fault={faults.get(path)}
              onClick={() => openFile(path)}
              onAuxClick={({ button }) => button === 1 && closeTab(path)}
            >
              <FileIcon path={path} />
              {name}
              {shared && <small>{baseName(foldersAbove(path).at(-1) ?? "")}</small>}
            </button>
            <button type="button" aria-label={`Close ${name}`} onClick={() => closeTab(path)}>
              <X />
            </button>
          </div>
        );
      })}
    </nav>
  );
}

function keepInSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
