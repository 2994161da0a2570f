import { useEffect } from "react";
import { create } from "zustand";
import type { FilledForm } from "../../engine/workspace/package-change.ts";
import type { ChangePreview, RecipeForm } from "../../worker/engine/queries/packages-recipe.ts";
import { useEngine } from "../session/engine.ts";
import { useLastGood } from "../views/last-good.ts";
import { hideSecretAnswers, useFilledForm } from "./answers.ts";

/** The file whose diff is shown. The form and the changes share it, so that one question serves both. */
export const useShownFile = create<{ shown?: string }>(() => ({}));

/** While the recipe cannot be read, `form` is that of its last readable text. */
export function useRecipe(file: string): { filled: FilledForm; form: RecipeForm | undefined } {
  const filled = useFilledForm(file);
  const current = useEngine("recipeForm", { file, core: filled.core });
  const listing = useLastGood(current?.listing.options && current.listing);
  const options = listing?.options;
  useEffect(() => options && hideSecretAnswers(file, options), [file, options]);
  return {
    filled,
    form: current && { ...current, listing: { ...(listing ?? current.listing), sound: current.listing.sound } },
  };
}

export function usePreview(filled: FilledForm): ChangePreview | undefined {
  const shown = useShownFile((state) => state.shown);
  return useEngine("changePreview", { change: { action: "configure", ...filled }, shown });
}
