import type { Entry } from "../../../engine/files/entry.ts";
import { type Plan, planBetween, refusal, sameEntry } from "../../../engine/files/plan.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import { layOut, listedOf, numbered } from "../../../exchange/layout.ts";
import { unpackTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

export type OnClash = "replace" | "keep-both";

interface Adding extends Plan {
  /** Names that hold something else already. Unless `onClash` is given, nothing changes while there are any. */
  readonly clashes: readonly string[];
}

export const importPlans = {
  /** Adds loose files at the top of the workspace. A folder is never replaced. */
  addFiles({ tree }: Workspace, { files, onClash }: { files: PackedTree; onClash?: OnClash }): Adding {
    const incoming = unpackTree(files);
    const placed: [string, Entry][] = [];
    const clashes: string[] = [];
    for (const [name, entry] of incoming.list("")) {
      const old = tree.entry(name);
      // A picked file has no mode, so it takes that of the file that it replaces.
      const next = old?.kind === "file" && entry.kind === "file" ? { ...entry, executable: old.executable } : entry;
      if (old && sameEntry(old, next)) continue;
      if (old) clashes.push(name);
      let path = name;
      if (old && (onClash !== "replace" || old.kind === "folder")) {
        for (let number = 2; tree.entry(path) ?? incoming.entry(path); number++) path = numbered(name, number);
      }
      placed.push([path, next]);
    }
    if (clashes.length > 0 && !onClash) return { ...refusal(), clashes };
    const after = tree.withAll(placed);
    const layout = layOut(listedOf(after.walk()));
    return { ...(layout.ok ? planBetween(tree, after) : refusal(error(layout.code, layout.message))), clashes: [] };
  },
} satisfies Handlers<Plan>;
