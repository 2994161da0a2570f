import { GitCompareArrows, House, LayoutGrid, ListChecks } from "lucide-react";
import { createElement } from "react";
import type { Command } from "../commands/command.ts";
import { showView, useScreen } from "../state/screen.ts";
import { showDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";
import type { View } from "../views/view.ts";

const Gallery = lazy(() => import("./Gallery.tsx"));

const needs = { title: "Needs", region: "Needs", icon: ListChecks, Component: lazy(() => import("./Needs.tsx")) };

export const workspaceViews: readonly View[] = [
  {
    id: "overview",
    title: "Overview",
    region: "Overview",
    icon: House,
    appliesTo: ({ document }) => !document,
    Component: lazy(() => import("./Overview.tsx")),
  },
  { ...needs, id: "needs", appliesTo: ({ document }) => !document },
  // A view of its own, so that choosing it on the overview does not displace a deployment's graph.
  {
    ...needs,
    id: "document-needs",
    appliesTo: ({ document }) => document?.type === "deployment" || document?.type === "release",
  },
  {
    id: "review",
    title: "Review",
    region: "Review",
    icon: GitCompareArrows,
    appliesTo: ({ document }) => !document,
    Component: lazy(() => import("../review/ReviewView.tsx")),
  },
];

export function showHome(view = "overview"): void {
  useScreen.setState({ open: undefined });
  showView(view);
}

export const showGallery = (): void => showDialog(createElement(Gallery));

export const overviewCommands: readonly Command[] = [
  { title: "Show the overview", icon: House, run: () => showHome() },
  { title: "List what the workspace needs", icon: ListChecks, run: () => showHome("needs") },
  { title: "Review changes", icon: GitCompareArrows, run: () => showHome("review") },
  { title: "Open an example", icon: LayoutGrid, run: showGallery },
];
