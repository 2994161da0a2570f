import { CircleAlert, FileText, Files, PanelsTopLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useProblems } from "../problems/use-problems.ts";
import { type PhonePane, useScreen } from "../state/screen.ts";
import { Badge, EmptyState } from "../ui/Status.tsx";
import { followingPanes } from "../views/arrange.ts";
import { FollowingPane } from "../views/FollowingPane.tsx";
import { useSubject } from "../views/view.ts";
import { SIDEBAR_PANELS } from "./panels.ts";
import { Rail } from "./Rail.tsx";
import { EditorRegion, ProblemsRegion, Sidebar } from "./regions.tsx";
import css from "./shell.module.css";

const PANES = [
  { id: "files", title: "Files", icon: Files, Component: FilesPane },
  { id: "text", title: "Text", icon: FileText, Component: TextPane },
  { id: "view", title: "View", icon: PanelsTopLeft, Component: ViewsPane },
  { id: "problems", title: "Problems", icon: CircleAlert, Component: () => <ProblemsRegion fills /> },
] as const satisfies { id: PhonePane; [other: string]: unknown }[];

/** The studio on a narrow screen: one pane at a time. */
export default function PhoneWorkbench(): ReactNode {
  const shown = useScreen(({ phonePane }) => PANES.find(({ id }) => id === phonePane)!);
  const { error = 0, warning = 0 } = useProblems()?.counts ?? {};
  return (
    <div className={css.phone}>
      <div className={css.phonePane}>
        <shown.Component />
      </div>
      <nav className={css.switcher} aria-label="Panes" data-region>
        {PANES.map(({ id, title, icon: Icon }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === shown.id}
            onClick={() => useScreen.setState({ phonePane: id })}
          >
            <Icon />
            {title}
            {id === "problems" && error + warning > 0 && (
              <Badge tone={error > 0 ? "error" : "warning"}>{error + warning}</Badge>
            )}
          </button>
        ))}
      </nav>
    </div>
  );
}

function FilesPane(): ReactNode {
  const panel = useScreen(({ sidebar }) => SIDEBAR_PANELS.find(({ id }) => id === sidebar) ?? SIDEBAR_PANELS[0]!);
  return (
    <>
      <Rail />
      <Sidebar panel={panel} />
    </>
  );
}

function TextPane(): ReactNode {
  const open = useScreen((screen) => screen.open);
  if (open !== undefined) return <EditorRegion path={open} />;
  return (
    <EmptyState icon={FileText} title="No file is open">
      Choose one under Files.
    </EmptyState>
  );
}

function ViewsPane(): ReactNode {
  const subject = useSubject(useScreen(({ open }) => open));
  return subject && <FollowingPane subject={subject} views={followingPanes(subject, []).flat()} />;
}
