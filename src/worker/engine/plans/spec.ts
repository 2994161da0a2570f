import type { Plan } from "../../../engine/files/plan.ts";
import { planConversion, planKeyReference, planPolicy } from "../../../engine/spec/plans.ts";
import { DENY_ALL, type EnvironmentPolicy } from "../../../engine/spec/policy.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

interface Permission {
  readonly path: string;
  readonly list: keyof EnvironmentPolicy;
  readonly name: string;
  readonly allowed: boolean;
}

export const specPlans = {
  referToKey: ({ tree }: Workspace, { path }: { path: string }): Plan => planKeyReference(tree, path),

  convertSpec: ({ tree }: Workspace, { path }: { path: string }): Plan => planConversion(tree, path),

  /** One switch at a time, against the policy as it now stands. */
  permit(workspace: Workspace, { path, list, name, allowed }: Permission): Plan {
    const policy = workspace.spec(path).policy ?? DENY_ALL;
    const names = new Set<string>(policy[list]);
    names[allowed ? "add" : "delete"](name);
    return planPolicy(workspace.tree, path, { ...policy, [list]: [...names] });
  },
} satisfies Handlers<Plan>;
