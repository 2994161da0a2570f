import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./tokens.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { listenForShortcuts } from "./commands/shortcuts.ts";
import { CodeEditor } from "./editor/EditorPane.tsx";
import { queryClient } from "./session/engine.ts";
import { screenFilled } from "./session/screen-filled.ts";
import { engineWorker } from "./session/workers.ts";
import { App } from "./shell/App.tsx";
import { preloadAll } from "./ui/lazy.tsx";

/** The editor first, and once that is on screen all the rest, so that nothing later keeps a user waiting. */
async function preloadTheRest(): Promise<void> {
  await CodeEditor.preload();
  await screenFilled();
  await Promise.all([preloadAll(), engineWorker.call((engine) => engine.preload())]);
}

export function render(): void {
  listenForShortcuts();
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <App />
      </QueryClientProvider>
    </StrictMode>,
  );
  void preloadTheRest();
}
