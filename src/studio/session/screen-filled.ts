import { create } from "zustand";
import { queryClient } from "./engine.ts";
import { settled } from "./open.ts";

/** In a large workspace the answers take a while, and nothing should wait for them that long. */
const PATIENCE_MS = 400;

/** Resolves when the workspace is open, and the questions that the screen is about to ask have their answers. */
export async function screenFilled(): Promise<void> {
  await settled();
  let stopWatching!: () => void;
  await new Promise<void>((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    stopWatching = queryClient.getQueryCache().subscribe(({ type }) => {
      // An answer may mount what asks the next question, which it has done by the next task.
      if (type === "updated") setTimeout(() => queryClient.isFetching() === 0 && resolve());
    });
  });
  stopWatching();
}

let first: Promise<void> | undefined;

export const useFirstScreenFilled = create(() => false);

/** Holds back code that the graph does not need, until the screen has been filled for the first time in this visit. */
export async function afterFirstScreen<Code>(load: () => Promise<Code>): Promise<Code> {
  await (first ??= screenFilled().then(() => useFirstScreenFilled.setState(true)));
  return load();
}
