import { GitCompareArrows, Grid3x3, Library, PackageCheck, SlidersHorizontal, Swords } from "lucide-react";
import type { Subject } from "../../engine/workspace/subject.ts";
import { lazy } from "../ui/lazy.tsx";
import type { View } from "../views/view.ts";

const isRecipe = ({ role }: Subject): boolean => role === "recipe";
const isInRepository = ({ role, document }: Subject): boolean => role === "part" && document?.type === "repository";

export const packageViews: readonly View[] = [
  {
    id: "package-options",
    title: "Options",
    region: "Package options",
    icon: SlidersHorizontal,
    appliesTo: isRecipe,
    Component: lazy(() => import("./OptionsView.tsx")),
  },
  {
    id: "package-changes",
    title: "Changes",
    region: "Changes",
    icon: GitCompareArrows,
    pane: "lower",
    appliesTo: isRecipe,
    Component: lazy(() => import("./ChangesView.tsx")),
  },
  {
    id: "package-matrix",
    title: "Matrix",
    region: "Option matrix",
    icon: Grid3x3,
    pane: "lower",
    appliesTo: isRecipe,
    Component: lazy(() => import("./MatrixView.tsx")),
  },
  {
    id: "package-catalog",
    title: "Catalog",
    region: "Catalog",
    icon: Library,
    appliesTo: isInRepository,
    Component: lazy(() => import("./CatalogView.tsx")),
  },
  {
    id: "package-conflicts",
    title: "Conflicts",
    region: "Package conflicts",
    icon: Swords,
    pane: "lower",
    appliesTo: isInRepository,
    Component: lazy(() => import("./RivalriesView.tsx")),
  },
  {
    id: "core-packages",
    title: "Installed",
    region: "Installed packages",
    icon: PackageCheck,
    appliesTo: ({ document }) => document?.type === "core",
    Component: lazy(() => import("./CoreView.tsx")),
  },
];
