import { FileQuestionMark, Layers, ListOrdered, Network, Variable } from "lucide-react";
import { YAML_OR_JSON } from "../files/file-names.ts";
import { lazy } from "../ui/lazy.tsx";
import type { View } from "../views/view.ts";
import DeploymentGraph from "./DeploymentGraph.tsx";

const appliesTo: View["appliesTo"] = ({ document }) => document?.type === "deployment";

export const deployViews: readonly View[] = [
  {
    id: "graph",
    title: "Graph",
    region: "Dependency graph",
    icon: Network,
    roomy: true,
    appliesTo,
    Component: DeploymentGraph,
  },
  {
    id: "order",
    title: "Order",
    region: "Order",
    icon: ListOrdered,
    appliesTo,
    Component: lazy(() => import("./OrderView.tsx")),
  },
  {
    id: "layers",
    title: "Layers",
    region: "Layers",
    icon: Layers,
    appliesTo,
    Component: lazy(() => import("./LayersView.tsx")),
  },
  {
    id: "environment",
    title: "Environment",
    region: "Environment",
    icon: Variable,
    appliesTo,
    Component: lazy(() => import("./EnvironmentView.tsx")),
  },
  {
    id: "file-type",
    title: "This file",
    region: "This file",
    icon: FileQuestionMark,
    appliesTo: ({ role, path }) => role === "loose-layer" || (role === "text" && YAML_OR_JSON.test(path)),
    Component: lazy(() => import("./UnlistedFile.tsx")),
  },
];
