import type { ReactNode } from "react";
import type { Phase } from "../../engine/packages/kinds.ts";
import type { Placement } from "../../engine/packages/recipes/recipe.ts";
import { perform } from "../session/perform.ts";
import { useWritable } from "../session/session.ts";
import { baseName } from "../state/screen.ts";
import { Page } from "../ui/Layout.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { Preview } from "./Preview.tsx";
import { StaleMark } from "./StaleMark.tsx";
import { usePreview, useRecipe, useShownFile } from "./use-recipe.ts";

export default function ChangesView({ subject: { path: file } }: ViewProps): ReactNode {
  const { filled, form } = useRecipe(file);
  const current = usePreview(filled);
  const preview = useLastGood(current?.broken ? undefined : current) ?? current;
  const writable = useWritable();
  if (!preview) return null;
  const move = (phase: Phase, slot: string, placement: Placement): void => {
    const { id } = preview.components.find(
      ({ kind, target, outcome }) => kind === phase && baseName(target) === slot && outcome !== "skipped",
    )!;
    void perform("moveSlot", { file, component: id, placement }, { announce: `Moved ${slot} in the recipe.` });
  };
  // An installed slot keeps its position whatever its recipe says, so a move would not show.
  const canMove = writable && preview === current && !form?.installed;
  return (
    <>
      <Page>
        <Preview
          preview={preview}
          onShow={(shown) => useShownFile.setState({ shown })}
          onMove={canMove ? move : undefined}
        />
      </Page>
      {preview !== current && <StaleMark />}
    </>
  );
}
