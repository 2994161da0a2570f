import { openFromAddress } from "./session/open.ts";
import { notifyFailure } from "./ui/notices.ts";

// This entry is small, so the workers start and the workspace opens while the code that draws it is still arriving.

const open = (): void => void openFromAddress().catch(notifyFailure);
open();
addEventListener("hashchange", open);

// Monaco rejects its own promises to cancel them, which is no failure.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof Error && reason.name !== "Canceled") notifyFailure(reason);
});

void import("./render.tsx").then(({ render }) => render());
