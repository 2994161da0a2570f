import { textFile } from "../../../engine/files/entry.ts";
import { type Plan, refusal } from "../../../engine/files/plan.ts";
import { error } from "../../../engine/text/diagnostic.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { YamlChange } from "../../../engine/yaml/change.ts";
import { CORE_YAML } from "../../../engine/yaml/dialects/core.ts";
import { GO_YAML } from "../../../engine/yaml/dialects/go-yaml.ts";
import { PYYAML } from "../../../engine/yaml/dialects/pyyaml.ts";
import { planEdit } from "../../../engine/yaml/plan.ts";
import { readYaml } from "../../../engine/yaml/read.ts";
import type { Handlers } from "../api.ts";

const DIALECTS = { core: CORE_YAML, "go-yaml": GO_YAML, pyyaml: PYYAML };

interface DocumentEdit {
  readonly path: string;
  readonly dialect: keyof typeof DIALECTS;
  readonly changes: readonly YamlChange[];
  /** Makes the file if there is none. */
  readonly create?: boolean;
}

export const editPlans = {
  editDocument({ tree }: Workspace, { path, dialect, changes, create }: DocumentEdit): Plan {
    const file = tree.file(path) ?? (create && !tree.entry(path) ? textFile("") : undefined);
    if (!file) return refusal(error("file.bad-path", `There is no file at ${path}.`));
    const json = dialect === "core" ? /\.json$/i.test(path) : undefined;
    return planEdit(tree, readYaml(path, file, DIALECTS[dialect], json), changes);
  },
} satisfies Handlers<Plan>;
