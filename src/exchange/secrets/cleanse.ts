import { oncePer } from "../../engine/files/entry.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { rehashAfterBlanking } from "../../engine/packages/secrets.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import { blankSecrets } from "./blank.ts";
import { findSecrets } from "./find.ts";
import type { SecretFinding } from "./finding.ts";
import { secretKnowledgeOf } from "./knowledge.ts";

/** A workspace's files without their secrets, with fresh hashes for the components that were clean. */
export const cleanse = oncePer((workspace: Workspace): { tree: FileTree; findings: readonly SecretFinding[] } => {
  const { tree, documents } = workspace;
  const findings = findSecrets(tree, secretKnowledgeOf(workspace));
  if (findings.length === 0) return { tree, findings };
  const cores = documents.flatMap(({ type, path }) => (type === "core" ? path : []));
  return { tree: rehashAfterBlanking(tree, blankSecrets(tree, findings), cores), findings };
});
