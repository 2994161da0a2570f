import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./tokens.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { listenForShortcuts } from "./commands/shortcuts.ts";
import { DeploymentGraph } from "./deploy/views.ts";
import { CodeEditor } from "./editor/EditorPane.tsx";
import { queryClient } from "./session/engine.ts";
import { openFromAddress } from "./session/open.ts";
import { App } from "./shell/App.tsx";
import { preloadAll } from "./ui/lazy.tsx";
import { notifyFailure } from "./ui/notices.ts";

const open = (): void => void openFromAddress().catch(notifyFailure);
open();
addEventListener("hashchange", open);
listenForShortcuts();

// Most visits start on the graph, so its code is fetched while the workers start.
void DeploymentGraph.preload();
void CodeEditor.preload().then(preloadAll);

// Monaco rejects its own promises to cancel them, which is no failure.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof Error && reason.name !== "Canceled") notifyFailure(reason);
});

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
