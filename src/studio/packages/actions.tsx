import { Box, FilePlus2, Library, Puzzle } from "lucide-react";
import type { PackageChange } from "../../engine/workspace/package-change.ts";
import type { Template } from "../../engine/workspace/package-templates.ts";
import type { Command } from "../commands/command.ts";
import { perform } from "../session/perform.ts";
import { baseName } from "../state/screen.ts";
import { showDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";
import type { ChangeDialogProps } from "./ChangeDialog.tsx";

const ChangeDialog = lazy(() => import("./ChangeDialog.tsx"));
const TemplateDialog = lazy(() => import("./TemplateDialog.tsx"));

const DONE = { Install: "Installed", Reconfigure: "Reconfigured", Update: "Updated", Uninstall: "Uninstalled" };

export async function changePackage(verb: keyof typeof DONE, ref: string, change: PackageChange): Promise<void> {
  await perform("changePackage", change, {
    checkpoint: `Before: ${verb.toLowerCase()} ${baseName(ref)}`,
    announce: `${DONE[verb]} ${baseName(ref)}.`,
  });
}

export function previewChange(props: ChangeDialogProps): void {
  showDialog(<ChangeDialog {...props} />);
}

/** `parent` is the repository of a new recipe, or the recipe of a new component. */
export function createFrom(template: Template, parent?: string): void {
  showDialog(<TemplateDialog key={template} template={template} parent={parent} />);
}

export const packageCommands: readonly Command[] = [
  { title: "New recipe", icon: FilePlus2, run: () => createFrom("recipe") },
  { title: "New component", icon: Puzzle, run: () => createFrom("component") },
  { title: "New repository", icon: Library, run: () => createFrom("repository") },
  { title: "New core", icon: Box, run: () => createFrom("core") },
];
