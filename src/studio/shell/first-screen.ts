import { queryClient } from "../session/engine.ts";
import { useSession } from "../session/session.ts";

/** In a large workspace the first answers take a while, and the editor should not wait for them. */
const PATIENCE_MS = 250;

const pause = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

/** Resolves once the first views have their answers on screen. Monaco takes the main thread for long, so it comes after. */
export const firstScreen: Promise<void> = (async () => {
  while (useSession.getState().workspace.state === "loading") await pause(5);
  const deadline = performance.now() + PATIENCE_MS;
  // An answer mounts what asks the next question, so one quiet moment is not yet the end.
  for (let quiet = 0; quiet < 2 && performance.now() < deadline; await pause(5)) {
    quiet = queryClient.isFetching() === 0 ? quiet + 1 : 0;
  }
})();
