import type { Problems } from "../../worker/engine/queries/problems.ts";
import { useEngine } from "../session/engine.ts";
import { useFirstScreenFilled } from "../session/screen-filled.ts";
import { useScreen } from "../state/screen.ts";

/** They take the code of all four formats, so the first screen does not wait for them. */
export function useProblems(): Problems | undefined {
  return useEngine("problems", { open: useScreen(({ open }) => open) }, { enabled: useFirstScreenFilled() });
}
