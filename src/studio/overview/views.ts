import { House } from "lucide-react";
import { lazy } from "react";
import type { View } from "../views/view.ts";

export const workspaceViews: readonly View[] = [
  {
    id: "overview",
    title: "Overview",
    region: "Overview",
    icon: House,
    appliesTo: ({ document }) => !document,
    Component: lazy(() => import("./Overview.tsx")),
  },
];
