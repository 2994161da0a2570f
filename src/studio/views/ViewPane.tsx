import { Maximize2, Minimize2, Pin as PinIcon } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { baseName, openFile, type Pin, setPinned, showView, useScreen } from "../state/screen.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/Button.tsx";
import type { View } from "./view.ts";
import css from "./views.module.css";

interface ViewPaneProps {
  readonly subject: Subject;
  readonly views: readonly View[];
  /** Absent if a pinned file is no longer a document that the pane has a view of. */
  readonly shown: View | undefined;
  readonly pin?: Pin;
}

export function ViewPane({ subject, views, shown, pin }: ViewPaneProps): ReactNode {
  const choose = (view: string): void => {
    if (pin) useScreen.setState(({ pins }) => ({ pins: pins.map((each) => (each === pin ? { ...pin, view } : each)) }));
    else showView(view);
  };
  const { path, document, role } = subject;
  const maximised = useScreen(({ viewsMaximised }) => viewsMaximised);
  return (
    <Tabs.Root className={css.pane} value={shown?.id} onValueChange={choose}>
      <div className={css.head}>
        <Tabs.List className={css.tabs} aria-label="Views">
          {views.map(({ id, title, icon: Icon }) => (
            <Tabs.Trigger key={id} value={id} className={css.tab} title={title} aria-label={title}>
              <Icon />
              <span>{title}</span>
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {pin && path !== "" && (
          <button type="button" className={css.source} title={`Open ${path}`} onClick={() => openFile(path)}>
            {baseName(path)}
          </button>
        )}
        {path !== "" && (
          <IconButton
            icon={maximised ? Minimize2 : Maximize2}
            label={maximised ? "Show the editor" : "Hide the editor"}
            onClick={() => useScreen.setState({ viewsMaximised: !maximised })}
          />
        )}
        {(pin ?? shown) && (
          <IconButton
            icon={PinIcon}
            label={`Pin ${shown?.title ?? "view"}`}
            aria-pressed={pin !== undefined}
            onClick={() => setPinned(pin ?? { view: shown!.id, path }, !pin)}
          />
        )}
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
    </Tabs.Root>
  );
}
