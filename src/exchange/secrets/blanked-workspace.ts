import { oncePer } from "../../engine/collections/memo.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { rehashAfterBlanking } from "../../engine/packages/installing/secrets.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { blankSecrets } from "./blank.ts";
import { findSecrets } from "./find.ts";
import { secretKnowledgeOf } from "./knowledge.ts";

export const secretsOf = oncePer((workspace: Workspace) => findSecrets(workspace.tree, secretKnowledgeOf(workspace)));

/** The workspace with its secrets blanked; the same one if it has none. */
export const blankedWorkspace = oncePer((workspace: Workspace): Workspace => {
  const findings = secretsOf(workspace);
  return findings.length === 0 ? workspace : new Workspace(blankSecrets(workspace.tree, findings), workspace.visit);
});

/** The blanked files as they leave the browser: with fresh hashes for the components that were clean. */
export const filesWithoutSecrets = oncePer((workspace: Workspace): FileTree => {
  const { tree } = blankedWorkspace(workspace);
  const cores = workspace.documents.flatMap(({ type, path }) => (type === "core" ? path : []));
  return tree === workspace.tree ? tree : rehashAfterBlanking(workspace.tree, tree, cores);
});
