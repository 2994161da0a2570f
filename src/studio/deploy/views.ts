import { Network } from "lucide-react";
import { lazy } from "react";
import type { View } from "../views/view.ts";

const appliesTo: View["appliesTo"] = ({ document }) => document?.type === "deployment";

export const deployViews: readonly View[] = [
  {
    id: "graph",
    title: "Graph",
    region: "Dependency graph",
    icon: Network,
    appliesTo,
    Component: lazy(() => import("./DeploymentGraph.tsx")),
  },
];
