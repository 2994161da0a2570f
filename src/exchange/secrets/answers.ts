import type { FileTree } from "../../engine/files/tree.ts";
import { readRecipe } from "../../engine/packages/recipes/recipe.ts";
import type { LinkState } from "../link/link.ts";
import { maskValue } from "./blank.ts";

/** The answers, by recipe and option, that may travel with a tree: those that its recipes show to be no secret. */
export function shareableAnswers(tree: FileTree, answers: LinkState["answers"] = {}): LinkState["answers"] {
  const shared = Object.entries(answers).flatMap(([file, ofRecipe]) => {
    const options = readRecipe(tree, file).recipe?.options ?? [];
    const plain = Object.entries(ofRecipe as object).filter(([id, value]) => {
      const text = JSON.stringify(value);
      return options.some((option) => option.id === id && !option.secret) && maskValue(id, text) === text;
    });
    return plain.length === 0 ? [] : [[file, Object.fromEntries(plain)] as const];
  });
  return shared.length === 0 ? undefined : Object.fromEntries(shared);
}
