import type { ReactNode } from "react";
import { useLinkedFolder } from "../folder/links.ts";
import { openWorkspace } from "../session/open.ts";
import { saveNow } from "../session/saving.ts";
import { afterFirstScreen } from "../session/screen-filled.ts";
import { useSession } from "../session/session.ts";
import { exportZip } from "../transfer/export.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { duplicateWorkspace, takeOver } from "./actions.ts";
import { Banner } from "./Banner.tsx";

const FolderBanner = lazy(() => import("../folder/FolderBanner.tsx"));
const UpdateBanner = lazy(() => afterFirstScreen(() => import("./UpdateBanner.tsx")));

const FAULTS = {
  "memory-only":
    "Nothing is being stored: this browser gives the page no storage. Your work lasts until the tab closes.",
  quota:
    "The browser's storage is full, so your latest changes are not stored. Delete a workspace or free some disk space.",
  failed: "Your latest changes could not be stored. They are still in this tab.",
};

export function Banners(): ReactNode {
  const workspace = useSession((session) => session.workspace);
  const { state } = workspace;
  const fault = useSession(({ save }) => (save === "saved" || save === "saving" ? undefined : save));
  const [stranded] = useSession((session) => session.stranded);
  return (
    <>
      {state === "elsewhere" && (
        <Banner
          tone={fault ? "error" : "info"}
          actions={
            <>
              <Button onClick={duplicateWorkspace}>Work on a copy</Button>
              <Button onClick={takeOver}>Take over</Button>
            </>
          }
        >
          This workspace is being edited in another tab, so it is read-only here.
          {fault && " Your last change here came too late to be stored: a copy keeps it."}
        </Banner>
      )}
      {state === "writable" && fault && (
        <Banner
          tone={fault === "memory-only" ? "warning" : "error"}
          actions={
            <>
              {fault !== "memory-only" && <Button onClick={saveNow}>Try again</Button>}
              <Button onClick={() => void exportZip()}>Download a zip</Button>
            </>
          }
        >
          {FAULTS[fault]}
        </Banner>
      )}
      {stranded && !fault && (
        <Banner tone="warning" actions={<Button onClick={() => void openWorkspace(stranded.id)}>Open it</Button>}>
          The latest changes to {stranded.name} are not stored, and last only until this tab closes.
        </Banner>
      )}
      <Boundary>
        <UpdateBanner />
      </Boundary>
      {state === "writable" && <FolderLink workspaceId={workspace.id} />}
    </>
  );
}

function FolderLink({ workspaceId }: { workspaceId: string }): ReactNode {
  const handle = useLinkedFolder(workspaceId);
  return <Boundary>{handle && <FolderBanner workspaceId={workspaceId} handle={handle} />}</Boundary>;
}
