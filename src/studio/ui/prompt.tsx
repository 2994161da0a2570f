import type { Plan } from "../../engine/files/plan.ts";
import { showDialog } from "./dialogs.ts";
import { lazy } from "./lazy.tsx";
import type { PromptProps } from "./PromptDialog.tsx";

const PromptDialog = lazy(() => import("./PromptDialog.tsx"));

export function promptFor(props: PromptProps): void {
  showDialog(<PromptDialog key={props.title} {...props} />);
}

/** Why a plan was refused, if it was. */
export function refusalOf({ diagnostics }: Plan): string | undefined {
  return diagnostics.find(({ severity }) => severity === "error")?.message;
}
