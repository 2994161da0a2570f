import { Fragment, type ReactNode } from "react";
import { Group, Panel } from "react-resizable-panels";
import { useScreen } from "../state/screen.ts";
import { followingPanes, pinnedColumns, viewOf } from "../views/arrange.ts";
import { FollowingPane } from "../views/FollowingPane.tsx";
import { PinnedPane } from "../views/PinnedPane.tsx";
import { useSubject } from "../views/view.ts";
import { Divider } from "./Divider.tsx";
import { EditorRegion } from "./regions.tsx";

/**
 * The editor, the views that follow its file, and the pinned views. The pinned views' room depends on the pins
 * alone, so opening another file never moves them. Beside two columns of them, the following views go under the editor.
 */
export function Documents(): ReactNode {
  const open = useScreen((screen) => screen.open);
  const edited = useScreen((screen) => (screen.viewsMaximised ? undefined : screen.open));
  const pins = useScreen((screen) => screen.pins);
  const subject = useSubject(open);
  const columns = pinnedColumns(pins);
  const crowded = columns.length > 1;
  const panes = subject ? followingPanes(subject, pins) : [];
  const following = (crowded && panes.length > 0 ? [panes.flat()] : panes).map((views, index) => ({
    id: `following-${index}`,
    defaultSize: index > 0 ? "58%" : undefined,
    content: <FollowingPane subject={subject!} views={views} />,
  }));
  // Their room is held while the engine is first asked about the file.
  const follows = !subject || following.length > 0;

  const own = [
    edited !== undefined && {
      id: "editor",
      defaultSize: columns.length > 0 ? "46%" : "40%",
      content: <EditorRegion path={edited} />,
    },
    follows && { id: "following", content: <Split orientation="vertical" parts={following} /> },
  ];
  const pinned = columns.map((column, index) => ({
    id: `pinned-${index}`,
    defaultSize: crowded ? ["42%", "31%"][index] : "38%",
    content: (
      <Split
        orientation="vertical"
        parts={column.map((pin, row) => ({
          id: `pinned-${index}-${row}`,
          defaultSize: viewOf(pin)?.roomy && column.length === 2 ? "68%" : undefined,
          content: <PinnedPane key={pin.path} pin={pin} />,
        }))}
      />
    ),
  }));
  return (
    <Split
      orientation="horizontal"
      parts={[
        own.some(Boolean) && {
          id: "open-file",
          content: <Split orientation={crowded ? "vertical" : "horizontal"} parts={own} />,
        },
        ...pinned,
      ]}
    />
  );
}

interface Part {
  readonly id: string;
  readonly defaultSize?: string;
  readonly content: ReactNode;
}

function Split({
  orientation,
  parts,
}: {
  orientation: "horizontal" | "vertical";
  parts: readonly (Part | false)[];
}): ReactNode {
  return (
    <Group orientation={orientation}>
      {parts
        .filter((part) => part !== false)
        .map(({ id, defaultSize, content }, index) => (
          <Fragment key={id}>
            {index > 0 && <Divider />}
            <Panel id={id} defaultSize={defaultSize} minSize={orientation === "horizontal" ? 220 : 80}>
              {content}
            </Panel>
          </Fragment>
        ))}
    </Group>
  );
}
