import { oncePer } from "../collections/memo.ts";
import { byPlace, type Diagnostic } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import type { DeploymentAnalysis, StorageUse } from "./model.ts";

/** What a workspace has to know of a deployment at every keystroke. */
export interface DeploymentVerdict {
  /** Sorted by place. */
  readonly diagnostics: readonly Diagnostic[];
  readonly needs: readonly NeedUse[];
  readonly storage: readonly StorageUse[];
}

export const verdictOf = oncePer(({ diagnostics, model }: DeploymentAnalysis): DeploymentVerdict => ({
  diagnostics: diagnostics.toSorted(byPlace),
  needs: model?.needs ?? [],
  storage: model?.storage ?? [],
}));
