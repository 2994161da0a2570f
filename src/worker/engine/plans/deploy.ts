import type { Destination } from "../../../engine/deploy/authoring/draft.ts";
import { type Gesture, type GesturePlan, planGesture } from "../../../engine/deploy/authoring/gestures.ts";
import {
  planEmbed,
  planStack,
  type StackGesture,
  type StackPlan,
  type StackRef,
} from "../../../engine/deploy/authoring/stacks.ts";
import type { Plan } from "../../../engine/files/plan.ts";
import { planPolicy } from "../../../engine/spec/plans.ts";
import { DENY_ALL } from "../../../engine/spec/policy.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

interface GestureRequest extends Destination {
  readonly layers: readonly string[];
  readonly gesture: Gesture;
}

export const deployPlans = {
  gesture: (workspace: Workspace, { layers, gesture, ...destination }: GestureRequest): GesturePlan =>
    planGesture(workspace.tree, workspace.deployment({ layers }).model, gesture, destination),

  changeStack: ({ tree }: Workspace, { stack, gesture }: { stack: StackRef; gesture: StackGesture }): StackPlan =>
    planStack(tree, stack, gesture),

  setEmbed: ({ tree }: Workspace, { stack, folder }: { stack: StackRef; folder: string }): Plan =>
    planEmbed(tree, stack, folder),

  /** Lists the file under `specs`, which makes it one. */
  listAsSpec: ({ tree }: Workspace, { path }: { path: string }): Plan => planPolicy(tree, path, DENY_ALL),
} satisfies Handlers<Plan>;
