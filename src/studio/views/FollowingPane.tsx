import type { ReactNode } from "react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { usePhone } from "../state/phone.ts";
import { showView, useScreen } from "../state/screen.ts";
import { preferredOf } from "./arrange.ts";
import { PinButton } from "./PinButton.tsx";
import type { View } from "./view.ts";
import { ViewPane } from "./ViewPane.tsx";

/** Views of whichever file is open. */
export function FollowingPane({ subject, views }: { subject: Subject; views: readonly View[] }): ReactNode {
  const shown = useScreen(({ preferredViews }) => preferredOf(views, preferredViews));
  const phone = usePhone();
  return (
    <ViewPane subject={subject} views={views} shown={shown} onChoose={showView}>
      {shown && !phone && <PinButton pin={{ view: shown.id, path: subject.path }} title={shown.title} pinned={false} />}
    </ViewPane>
  );
}
