import type { Plan } from "../../../engine/files/plan.ts";
import { planReleaseEdit } from "../../../engine/release/form.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { YamlChange } from "../../../engine/yaml/change.ts";
import type { Handlers } from "../api.ts";

export const releasePlans = {
  editRelease: ({ tree }: Workspace, { path, changes }: { path: string; changes: readonly YamlChange[] }): Plan =>
    planReleaseEdit(tree, path, changes),
} satisfies Handlers<Plan>;
