import { Box, Library } from "lucide-react";
import type { ExportPart, ExportType } from "../../worker/engine/queries/exchange.ts";
import { ask } from "../session/engine.ts";
import { useSession } from "../session/session.ts";
import { baseName, foldersAbove, useScreen } from "../state/screen.ts";
import { showDialog } from "../ui/dialogs.ts";
import { download } from "../ui/download.ts";
import { lazy } from "../ui/lazy.tsx";
import { notify } from "../ui/notices.ts";
import { Picker } from "../ui/Picker.ts";
import { whileBusy } from "./progress.ts";

const SecretsDialog = lazy(() => import("./SecretsDialog.tsx"));
const ShareDialog = lazy(() => import("./ShareDialog.tsx"));

const TYPES = {
  core: { icon: Box, what: "a folder that holds both agent.yaml and agent/pipelines.yaml" },
  repository: { icon: Library, what: "a folder with repository.yaml" },
};

/** Downloads a part of the workspace, or all of it. It asks first if the zip would hold a secret. */
export async function exportZip(part?: ExportPart, secrets?: "keep" | "blank"): Promise<void> {
  const { workspace } = useSession.getState();
  if (!("name" in workspace)) return;
  const result = await whileBusy("Exporting", () => ask("exportZip", { part, secrets }));
  if (!result) return;
  if ("zip" in result) download(`${result.name ?? workspace.name}.zip`, result.zip, "application/zip");
  else showDialog(<SecretsDialog secrets={result.secrets} onChoose={(choice) => void exportZip(part, choice)} />);
}

/** Asks which one only if there is no obvious choice. */
export async function exportPart(type: ExportType): Promise<void> {
  const { paths, obvious } = await ask("exportChoices", { type, open: useScreen.getState().open });
  if (obvious !== undefined) return exportZip({ type, path: obvious });
  const { icon, what } = TYPES[type];
  if (paths.length === 0) return notify(`This workspace has no ${type}, which is ${what}.`, { tone: "error" });
  const choices = paths.map((path) => ({
    id: `/${path}`,
    label: baseName(path) || "The top folder",
    detail: foldersAbove(path).at(-1),
    icon,
    choose: () => void exportZip({ type, path }),
  }));
  showDialog(<Picker title={`Export a ${type}`} placeholder={`Choose the ${type} to export`} choices={choices} />);
}

export function share(): void {
  const { workspace } = useSession.getState();
  if ("name" in workspace) showDialog(<ShareDialog name={workspace.name} />);
}
