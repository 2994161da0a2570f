import { FolderX } from "lucide-react";
import type { ReactNode } from "react";
import { openLatest } from "../session/open.ts";
import { useSession } from "../session/session.ts";
import { usePhone } from "../state/phone.ts";
import { DropZone } from "../transfer/DropZone.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/Button.tsx";
import { useDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";
import { NoticeStack } from "../ui/NoticeStack.tsx";
import { EmptyState } from "../ui/Status.tsx";
import { Banners } from "../workspaces/Banners.tsx";
import { Header } from "./Header.tsx";
import { Workbench } from "./Workbench.tsx";
import css from "./shell.module.css";

const PhoneWorkbench = lazy(() => import("./PhoneWorkbench.tsx"));

export function App(): ReactNode {
  const workspace = useSession((session) => session.workspace);
  const generation = useSession((session) => session.generation);
  const dialog = useDialog((state) => state.dialog);
  const phone = usePhone();
  return (
    <div className={css.app}>
      {"name" in workspace && <title>{`${workspace.name} · Drydock`}</title>}
      <Header />
      <section aria-label="Notes on this workspace">
        <Banners />
      </section>
      <main className={css.main} aria-busy={workspace.state === "loading"}>
        {workspace.state === "loading" && <p className={css.opening}>Opening the workspace…</p>}
        {workspace.state === "unavailable" && (
          <EmptyState
            icon={FolderX}
            title={workspace.title}
            actions={
              <Button look="primary" onClick={() => void openLatest()}>
                Continue to the studio
              </Button>
            }
          >
            {workspace.reason}
          </EmptyState>
        )}
        {"id" in workspace && <Boundary key={generation}>{phone ? <PhoneWorkbench /> : <Workbench />}</Boundary>}
      </main>
      {dialog && <Boundary>{dialog}</Boundary>}
      <DropZone />
      <NoticeStack />
    </div>
  );
}
