import { Fragment, type ReactNode } from "react";
import { Group, Panel } from "react-resizable-panels";
import type { Subject } from "../../engine/workspace/subject.ts";
import { Divider } from "../shell/Divider.tsx";
import { type Pin, useScreen } from "../state/screen.ts";
import { VIEWS } from "./registry.ts";
import { useSubject, type View } from "./view.ts";
import { ViewPane } from "./ViewPane.tsx";

const PANES_PER_COLUMN = 2;

/** The panes that follow the open file, and then the pinned ones, in columns of two. */
export function ViewArea(): ReactNode {
  const subject = useSubject(useScreen(({ open }) => open));
  const pins = useScreen((screen) => screen.pins);
  if (!subject) return null;

  const isPinned = ({ id }: View): boolean =>
    pins.some(({ view, path }) => view === id && (path === subject.path || subject.files.includes(path)));
  const applicable = VIEWS.filter((view) => view.appliesTo(subject));
  // Once the document's leading view is pinned, the others stay within reach as tabs of that pane.
  const groups = [applicable.filter(({ pane }) => !pane), applicable.filter(({ pane }) => pane)];
  const following = groups.flatMap((views, index) =>
    views.length === 0 || views.some(isPinned)
      ? []
      : [{ key: `follow ${index}`, pane: <FollowingPane subject={subject} views={views} /> }],
  );
  const panes = [
    ...following,
    ...pins.map((pin) => ({ key: `${pin.view} ${pin.path}`, pane: <PinnedPane pin={pin} /> })),
  ];
  const columns = Array.from({ length: Math.ceil(panes.length / PANES_PER_COLUMN) }, (_, index) =>
    panes.slice(index * PANES_PER_COLUMN, (index + 1) * PANES_PER_COLUMN),
  );

  return (
    <Group>
      {columns.map((column, columnIndex) => (
        <Fragment key={columnIndex}>
          {columnIndex > 0 && <Divider />}
          <Panel id={`column-${columnIndex}`} minSize={240}>
            <Group orientation="vertical">
              {column.map(({ key, pane }, index) => (
                <Fragment key={key}>
                  {index > 0 && <Divider />}
                  <Panel id={encodeURIComponent(key)} minSize={80}>
                    {pane}
                  </Panel>
                </Fragment>
              ))}
            </Group>
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

function FollowingPane({ subject, views }: { subject: Subject; views: readonly View[] }): ReactNode {
  const preferred = useScreen(({ preferredViews }) =>
    preferredViews.find((id) => views.some((view) => view.id === id)),
  );
  return <ViewPane subject={subject} views={views} shown={views.find(({ id }) => id === preferred) ?? views[0]!} />;
}

function PinnedPane({ pin }: { pin: Pin }): ReactNode {
  const subject = useSubject(pin.path);
  if (!subject) return null;
  const pinned = VIEWS.find(({ id }) => id === pin.view);
  const views = VIEWS.filter((view) => view.appliesTo(subject) && view.pane === pinned?.pane);
  const shown = views.find((view) => view === pinned) ?? views[0];
  return <ViewPane subject={subject} views={views} shown={shown} pin={pin} />;
}
