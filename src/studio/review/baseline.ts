import { create } from "zustand";
import type { BaselineSource } from "../../worker/engine/queries/review.ts";
import { ask } from "../session/engine.ts";
import { useSession } from "../session/session.ts";

/** What the workspace is being compared with. The files themselves stay in the worker. */
export const useBaseline = create<{ baseline?: { readonly id: string; readonly name: string } }>(() => ({}));

useSession.subscribe(
  (session, earlier) => session.generation !== earlier.generation && useBaseline.setState({ baseline: undefined }),
);

let lastId = 0;

/** Gives the reason if the source cannot be read. */
export async function compareWith(name: string, source: BaselineSource): Promise<string | undefined> {
  const id = String(++lastId);
  const refusal = await ask("setBaseline", { id, source });
  if (refusal === undefined) useBaseline.setState({ baseline: { id, name } });
  return refusal;
}
