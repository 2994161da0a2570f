import type { Problems } from "../../worker/engine/queries/problems.ts";
import { useEngine } from "../session/engine.ts";
import { useScreen } from "../state/screen.ts";

export function useProblems(): Problems | undefined {
  return useEngine("problems", { open: useScreen(({ open }) => open) });
}
