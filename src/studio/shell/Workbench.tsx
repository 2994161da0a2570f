import { type ReactNode, useEffect, useState } from "react";
import { Group, type OnPanelResize, Panel, usePanelRef } from "react-resizable-panels";
import { useProblems } from "../problems/use-problems.ts";
import { useScreen } from "../state/screen.ts";
import { Divider } from "./Divider.tsx";
import { Documents } from "./Documents.tsx";
import { SIDEBAR_PANELS } from "./panels.ts";
import { Rail } from "./Rail.tsx";
import { ProblemsRegion, Sidebar } from "./regions.tsx";

const PROBLEMS_HEIGHT = { closed: 32, least: 84, open: 160 };

/** The studio on a screen with room for panes side by side. */
export function Workbench(): ReactNode {
  const sidebar = useScreen((screen) => SIDEBAR_PANELS.find(({ id }) => id === screen.sidebar));
  return (
    <>
      <Rail />
      <Group>
        {sidebar && (
          <>
            <Panel
              id="sidebar"
              defaultSize={innerWidth < 1200 ? 188 : 232}
              minSize={160}
              maxSize="40%"
              groupResizeBehavior="preserve-pixel-size"
            >
              <Sidebar panel={sidebar} />
            </Panel>
            <Divider />
          </>
        )}
        <Panel id="work">
          <Group orientation="vertical">
            <Panel id="documents" minSize="30%">
              <Documents />
            </Panel>
            <Divider />
            <ProblemsPanel />
          </Group>
        </Panel>
      </Group>
    </>
  );
}

/** Open at first if the workspace arrives with problems. After that only the user resizes it, never an edit. */
function ProblemsPanel(): ReactNode {
  const panel = usePanelRef();
  const isOpen = useScreen(({ problemsOpen }) => problemsOpen);
  const [startsOpen] = useState(isOpen);
  const listed = useProblems()?.listed.length;

  useEffect(
    () =>
      useScreen.subscribe(({ problemsOpen }, before) => {
        if (problemsOpen === before.problemsOpen || problemsOpen !== panel.current?.isCollapsed()) return;
        panel.current?.resize(problemsOpen ? PROBLEMS_HEIGHT.open : PROBLEMS_HEIGHT.closed);
      }),
    [panel],
  );

  useEffect(() => {
    if (isOpen === undefined && listed !== undefined) useScreen.setState({ problemsOpen: listed > 0 });
  }, [isOpen, listed]);

  const followDrag: OnPanelResize = ({ inPixels }, _id, before) => {
    if (before && Math.round(before.inPixels) !== Math.round(inPixels))
      useScreen.setState({ problemsOpen: !panel.current?.isCollapsed() });
  };

  return (
    <Panel
      id="problems"
      panelRef={panel}
      collapsible
      collapsedSize={PROBLEMS_HEIGHT.closed}
      minSize={PROBLEMS_HEIGHT.least}
      defaultSize={startsOpen ? PROBLEMS_HEIGHT.open : PROBLEMS_HEIGHT.closed}
      groupResizeBehavior="preserve-pixel-size"
      onResize={followDrag}
    >
      <ProblemsRegion />
    </Panel>
  );
}
