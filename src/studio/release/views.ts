import { Fingerprint, SlidersHorizontal } from "lucide-react";
import { lazy } from "../ui/lazy.tsx";
import type { View } from "../views/view.ts";

const appliesTo: View["appliesTo"] = ({ role }) => role === "release";

export const releaseViews: readonly View[] = [
  {
    id: "identity",
    title: "Identity",
    region: "Release identity",
    icon: Fingerprint,
    appliesTo,
    Component: lazy(() => import("./IdentityView.tsx")),
  },
  {
    id: "release-form",
    title: "Form",
    region: "Release form",
    icon: SlidersHorizontal,
    appliesTo,
    Component: lazy(() => import("./ReleaseForm.tsx")),
  },
];
