import { Maximize2, Minimize2 } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { usePhone } from "../state/phone.ts";
import { useScreen } from "../state/screen.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/Button.tsx";
import type { View } from "./view.ts";
import css from "./views.module.css";

interface ViewPaneProps {
  readonly subject: Subject;
  readonly views: readonly View[];
  /** Absent if a pinned file is no longer a document that the pane has a view of. */
  readonly shown: View | undefined;
  readonly onChoose: (view: string) => void;
  readonly footer?: ReactNode;
  /** Buttons at the end of the tabs. */
  readonly children: ReactNode;
}

export function ViewPane({ subject, views, shown, onChoose, footer, children }: ViewPaneProps): ReactNode {
  const phone = usePhone();
  const { path, document, role } = subject;
  const maximised = useScreen(({ viewsMaximised }) => viewsMaximised);
  return (
    <Tabs.Root className={css.pane} value={shown?.id ?? ""} onValueChange={onChoose} data-region>
      <div className={css.head}>
        <Tabs.List className={css.tabs} aria-label="Views">
          {views.map(({ id, title, icon: Icon }) => (
            <Tabs.Trigger key={id} value={id} className={css.tab} title={title} aria-label={title}>
              <Icon />
              <span>{title}</span>
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {path !== "" && !phone && (
          <IconButton
            icon={maximised ? Minimize2 : Maximize2}
            label={maximised ? "Show the editor" : "Hide the editor"}
            onClick={() => useScreen.setState({ viewsMaximised: !maximised })}
          />
        )}
        {children}
      </div>
      {shown && (
        <Tabs.Content value={shown.id} className={css.body} tabIndex={-1}>
          <section className={css.body} aria-label={shown.region}>
            <Boundary key={`${shown.id} ${role === "recipe" ? path : document?.path}`}>
              <shown.Component subject={subject} />
            </Boundary>
          </section>
        </Tabs.Content>
      )}
      {footer}
    </Tabs.Root>
  );
}
