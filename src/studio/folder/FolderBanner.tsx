import { type ReactNode, useEffect, useRef, useState } from "react";
import type { LinkedFolder } from "../../worker/folder/sync.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { counted, type Tone } from "../ui/Status.tsx";
import { Banner } from "../workspaces/Banner.tsx";
import { ConflictDialog } from "./ConflictDialog.tsx";
import { type FolderStatus, type Keeper, keepInStep } from "./keep-in-step.ts";
import { unlinkFolder } from "./links.ts";

function named([first, ...others]: readonly string[]): string {
  return others.length === 0 ? first! : `${first} and ${counted(others.length, "other")}`;
}

function describe(status: FolderStatus, name: string): [Tone | undefined, string] {
  if (status.state === "needs-permission")
    return ["warning", `The browser needs your permission again to read and write the folder ${name}.`];
  if (status.state === "unreachable")
    return [
      "error",
      `The folder ${name} cannot be read, so your changes are kept only in the browser. ${status.reason}`,
    ];
  if (status.state !== "synced") return [undefined, `Linked to the folder ${name}. Updating…`];
  if (status.conflicts.length > 0)
    return [
      "warning",
      `${named(status.conflicts)} changed both here and in the folder ${name}. Neither side was overwritten.`,
    ];
  if (status.unwritten.length > 0)
    return [
      "error",
      `${named(status.unwritten)} could not be written to the folder ${name}. Check the name and its permissions.`,
    ];
  return [undefined, `Linked to the folder ${name}. Up to date.`];
}

/** While it is shown, the workspace and its folder are kept the same. */
export default function FolderBanner({ workspaceId, handle }: LinkedFolder): ReactNode {
  const [status, setStatus] = useState<FolderStatus>({ state: "pending" });
  const keeper = useRef<Keeper>(null);
  useEffect(() => {
    const started = keepInStep({ workspaceId, handle }, setStatus);
    keeper.current = started;
    return () => started.stop();
  }, [workspaceId, handle]);

  const allow = async (): Promise<void> => {
    await handle.requestPermission({ mode: "readwrite" });
    keeper.current?.sync();
  };
  const resolve = (path: string): void =>
    showDialog(
      <ConflictDialog
        folder={{ workspaceId, handle }}
        path={path}
        onChoose={(side) => keeper.current?.sync([path, side])}
      />,
    );
  const conflict = status.state === "synced" ? status.conflicts[0] : undefined;
  const [tone, message] = describe(status, handle.name);
  const actions = (
    <>
      {status.state === "needs-permission" && <Button onClick={() => void allow()}>Allow access</Button>}
      {conflict !== undefined && <Button onClick={() => resolve(conflict)}>Compare and choose</Button>}
      <Button look="quiet" onClick={() => void unlinkFolder(workspaceId)}>
        Disconnect
      </Button>
    </>
  );
  return (
    <Banner tone={tone} actions={actions}>
      {message}
    </Banner>
  );
}
