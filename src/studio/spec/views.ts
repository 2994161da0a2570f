import { Bot, Network, ShieldCheck, SlidersHorizontal } from "lucide-react";
import { lazy } from "../ui/lazy.tsx";
import type { View } from "../views/view.ts";

const appliesTo: View["appliesTo"] = ({ role }) => role === "spec";

export const specViews: readonly View[] = [
  {
    id: "spec",
    title: "Spec",
    region: "Agent spec",
    icon: Bot,
    appliesTo,
    Component: lazy(() => import("./SpecView.tsx")),
  },
  {
    id: "policy",
    title: "Policy",
    region: "Environment policy",
    icon: ShieldCheck,
    appliesTo,
    Component: lazy(() => import("./PolicyView.tsx")),
  },
  {
    id: "capabilities",
    title: "Capabilities",
    region: "Capability graph",
    icon: Network,
    appliesTo,
    Component: lazy(() => import("./CapabilityView.tsx")),
  },
  {
    id: "spec-form",
    title: "Form",
    region: "Spec form",
    icon: SlidersHorizontal,
    appliesTo,
    Component: lazy(() => import("./SpecForm.tsx")),
  },
];
