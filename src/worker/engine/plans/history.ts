import { type Plan, planBetween } from "../../../engine/files/plan.ts";
import { notedSecretPlaces, withNotedSecretPlaces } from "../../../engine/workspace/secret-notes.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { unpackTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

export const historyPlans = {
  /** Brings back a checkpoint's files, or the one at `path` along with what was known of the secrets in it. */
  restore({ tree }: Workspace, { files, path }: { files: PackedTree; path?: string }): Plan {
    const earlier = unpackTree(files);
    if (path === undefined) return planBetween(tree, earlier);
    const places = [
      ...notedSecretPlaces(tree).filter(({ file }) => file !== path),
      ...notedSecretPlaces(earlier).filter(({ file }) => file === path),
    ];
    return planBetween(tree, withNotedSecretPlaces(tree.with(path, earlier.entry(path) ?? null), places));
  },
} satisfies Handlers<Plan>;
