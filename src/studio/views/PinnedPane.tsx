import { type ReactNode, useEffect } from "react";
import { baseName, openFile, type Pin, useScreen } from "../state/screen.ts";
import { LinkButton } from "../ui/Button.tsx";
import { isPinOf, pinnedTabs, viewOf } from "./arrange.ts";
import { PinButton } from "./PinButton.tsx";
import { useSubject } from "./view.ts";
import { ViewPane } from "./ViewPane.tsx";
import css from "./views.module.css";

function changePins(matches: (pin: Pin) => boolean, change: Partial<Pin>): void {
  useScreen.setState(({ pins }) => ({ pins: pins.map((pin) => (matches(pin) ? { ...pin, ...change } : pin)) }));
}

/** Views of one file, whichever is open. If the open file has the same view, the pane offers to show that instead. */
export function PinnedPane({ pin }: { pin: Pin }): ReactNode {
  const subject = useSubject(pin.path);
  const open = useSubject(useScreen((screen) => screen.open));
  const pins = useScreen((screen) => screen.pins);
  const views = subject ? pinnedTabs(subject, pin, pins) : [];
  const isOpen = open !== undefined && isPinOf(open, pin);
  const choose = (view: string): void => changePins((each) => each === pin, { view });

  // The open file has no other pane for these views, so a request for one of them is met here.
  useEffect(() =>
    useScreen.subscribe(({ preferredViews }, before) => {
      const wanted = views.find(({ id }) => id === preferredViews[0]);
      if (isOpen && wanted && preferredViews !== before.preferredViews) choose(wanted.id);
    }),
  );

  if (!subject) return null;
  const shown = views.find(({ id }) => id === pin.view);
  const showInstead = (path: string): void =>
    changePins((each) => each.path === pin.path && Boolean(open && viewOf(each)?.appliesTo(open)), { path });
  const footer = pin.path !== "" && (
    <div className={css.source}>
      <button type="button" title={`Open ${pin.path}`} onClick={() => openFile(pin.path)}>
        {baseName(pin.path)}
      </button>
      {open && open.path !== "" && !isOpen && viewOf(pin)?.appliesTo(open) && (
        <LinkButton onClick={() => showInstead(open.path)}>Show {baseName(open.path)} instead</LinkButton>
      )}
    </div>
  );
  return (
    <ViewPane subject={subject} views={views} shown={shown} onChoose={choose} footer={footer}>
      <PinButton pin={pin} title={shown?.title ?? "view"} pinned />
    </ViewPane>
  );
}
