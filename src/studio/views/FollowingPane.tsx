import { Pin as PinIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { usePhone } from "../state/phone.ts";
import { setPinned, showView, useScreen } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";
import { preferredOf } from "./arrange.ts";
import type { View } from "./view.ts";
import { ViewPane } from "./ViewPane.tsx";

/** Views of whichever file is open. */
export function FollowingPane({ subject, views }: { subject: Subject; views: readonly View[] }): ReactNode {
  const shown = useScreen(({ preferredViews }) => preferredOf(views, preferredViews));
  const phone = usePhone();
  return (
    <ViewPane subject={subject} views={views} shown={shown} onChoose={showView}>
      {shown && !phone && (
        <IconButton
          icon={PinIcon}
          label={`Pin ${shown.title}`}
          title={`Pin ${shown.title}: keep it on screen while you open other files`}
          aria-pressed={false}
          onClick={() => setPinned({ view: shown.id, path: subject.path }, true)}
        />
      )}
    </ViewPane>
  );
}
