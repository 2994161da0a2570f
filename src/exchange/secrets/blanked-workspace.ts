import { oncePer } from "../../engine/files/entry.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { blankSecrets } from "./blank.ts";
import { findSecrets } from "./find.ts";
import { secretKnowledgeOf } from "./knowledge.ts";

/** The workspace with its secrets blanked; the same one if it has none. */
export const blankedWorkspace = oncePer((workspace: Workspace): Workspace => {
  const findings = findSecrets(workspace.tree, secretKnowledgeOf(workspace));
  return findings.length === 0 ? workspace : new Workspace(blankSecrets(workspace.tree, findings), workspace.visit);
});
