import type { ReactNode } from "react";
import { EditorPane } from "../editor/EditorPane.tsx";
import { Tabs } from "../editor/Tabs.tsx";
import { ProblemsPane } from "../problems/ProblemsPane.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import type { SidebarPanel } from "./panels.ts";
import css from "./shell.module.css";

// The parts that both the wide and the phone layout are made of. F6 moves between whatever has `data-region`.

export function Sidebar({ panel }: { panel: SidebarPanel }): ReactNode {
  return (
    <aside className={css.sidebar} aria-label={`${panel.title} panel`} data-region>
      <Boundary key={panel.id}>
        <panel.Component />
      </Boundary>
    </aside>
  );
}

export function EditorRegion({ path }: { path: string }): ReactNode {
  return (
    <div className={css.column} data-region>
      <Tabs />
      <EditorPane path={path} />
    </div>
  );
}

export function ProblemsRegion({ fills }: { fills?: boolean }): ReactNode {
  return (
    <div className={css.column} data-region>
      <ProblemsPane fills={fills} />
    </div>
  );
}
