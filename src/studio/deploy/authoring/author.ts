import { create } from "zustand";
import type { Gesture } from "../../../engine/deploy/authoring/gestures.ts";
import type { Focus } from "../../../engine/deploy/views/focus.ts";
import type { Plan } from "../../../engine/files/plan.ts";
import type { DeploymentRef } from "../../../engine/workspace/documents.ts";
import type { Subject } from "../../../engine/workspace/subject.ts";
import { perform } from "../../session/perform.ts";
import { setFocus } from "../focus.ts";
import { deploymentOf } from "../stack.tsx";

interface Authoring {
  /** The layer that the user chose to receive edits. It counts only in a stack that has it. */
  readonly layer?: string;
  readonly inspecting: boolean;
  /** What was just made, which gets the keyboard once it is drawn. */
  readonly arriving?: string;
}

export const useAuthoring = create<Authoring>(() => ({ inspecting: false }));

/** Carries gestures out on one deployment. */
export interface Author {
  readonly deployment: DeploymentRef;
  readonly layers: readonly string[];
  readonly act: (gesture: Gesture, options?: Parameters<typeof perform>[2]) => Promise<Plan>;
  /** Selects, and hands the keyboard to that or to another node. */
  readonly arriveAt: (focus: Focus, node?: string) => void;
}

export function authorOf(subject: Subject): Author {
  const deployment = deploymentOf(subject);
  const { layers } = deployment;
  const arriveAt = (focus: Focus, node = focus.id): void => {
    setFocus(deployment.path, focus);
    useAuthoring.setState({ arriving: node });
  };
  return {
    deployment,
    layers,
    arriveAt,
    async act(gesture, options) {
      const { layer } = useAuthoring.getState();
      const plan = await perform("gesture", { layers, gesture, layer, home: subject.path }, options);
      if (plan.made && plan.changes.length > 0) {
        arriveAt(plan.made);
        if (gesture.op.startsWith("add-")) useAuthoring.setState({ inspecting: true });
      }
      return plan;
    },
  };
}
