import { type ReactNode, useState } from "react";
import type { PackageChange } from "../../engine/workspace/package-change.ts";
import { useEngine } from "../session/engine.ts";
import { baseName } from "../state/screen.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Switch } from "../ui/Field.tsx";
import { Spacer } from "../ui/Layout.tsx";
import { changePackage } from "./actions.tsx";
import { Preview } from "./Preview.tsx";

export interface ChangeDialogProps {
  readonly action: "update" | "uninstall";
  readonly core: string;
  readonly installed: { readonly ref: string; readonly drifted: boolean };
}

export default function ChangeDialog({ action, core, installed: { ref, drifted } }: ChangeDialogProps): ReactNode {
  const [forceDrift, setForceDrift] = useState(false);
  const [shown, setShown] = useState<string>();
  const change: PackageChange = { action, core, ref, forceDrift };
  const preview = useEngine("changePreview", { change, shown });
  const verb = action === "update" ? "Update" : "Uninstall";
  const apply = (): void => {
    closeDialog();
    void changePackage(verb, ref, change);
  };
  const footer = (
    <>
      {action === "uninstall" && drifted && (
        <Switch checked={forceDrift} onChange={({ target }) => setForceDrift(target.checked)}>
          Discard what has changed (--force-drift)
        </Switch>
      )}
      <Spacer />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look={action === "update" ? "primary" : "danger"} disabled={preview?.refused ?? true} onClick={apply}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={`${verb} ${baseName(ref)}`} size="wide" footer={footer}>
      {preview && <Preview preview={preview} onShow={setShown} />}
    </Dialog>
  );
}
