import type { ReactNode } from "react";
import { Group, Panel } from "react-resizable-panels";
import { EditorPane } from "../editor/EditorPane.tsx";
import { Tabs } from "../editor/Tabs.tsx";
import { ProblemsPane } from "../problems/ProblemsPane.tsx";
import { useScreen } from "../state/screen.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { ViewArea } from "../views/ViewArea.tsx";
import { Divider } from "./Divider.tsx";
import { SIDEBAR_PANELS } from "./panels.ts";
import { Rail } from "./Rail.tsx";
import css from "./shell.module.css";

export function Workbench(): ReactNode {
  const sidebar = useScreen((screen) => SIDEBAR_PANELS.find(({ id }) => id === screen.sidebar));
  const open = useScreen((screen) => (screen.viewsMaximised ? undefined : screen.open));
  const problemsOpen = useScreen((screen) => screen.problemsOpen);
  return (
    <>
      <Rail />
      <Group>
        {sidebar && (
          <>
            <Panel id="sidebar" defaultSize={232} minSize={160} maxSize="40%" groupResizeBehavior="preserve-pixel-size">
              <aside className={css.sidebar} aria-label={`${sidebar.title} panel`}>
                <Boundary key={sidebar.id}>
                  <sidebar.Component />
                </Boundary>
              </aside>
            </Panel>
            <Divider />
          </>
        )}
        <Panel id="work">
          <div className={css.column}>
            <Group orientation="vertical">
              <Panel id="documents" minSize="30%">
                <Group>
                  {open !== undefined && (
                    <>
                      <Panel id="editor" defaultSize="40%" minSize={220}>
                        <div className={css.column}>
                          <Tabs />
                          <EditorPane path={open} />
                        </div>
                      </Panel>
                      <Divider />
                    </>
                  )}
                  <Panel id="views" minSize={260}>
                    <ViewArea />
                  </Panel>
                </Group>
              </Panel>
              {problemsOpen && (
                <>
                  <Divider />
                  <Panel id="problems" defaultSize={116} minSize={60} groupResizeBehavior="preserve-pixel-size">
                    <ProblemsPane />
                  </Panel>
                </>
              )}
            </Group>
            {!problemsOpen && (
              <div className={css.closedProblems}>
                <ProblemsPane />
              </div>
            )}
          </div>
        </Panel>
      </Group>
    </>
  );
}
