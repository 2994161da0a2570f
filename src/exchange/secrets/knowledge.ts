import { secretPlacesOfCore } from "../../engine/packages/secrets.ts";
import { notedSecretPlaces } from "../../engine/workspace/secret-notes.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import type { SecretKnowledge } from "./finding.ts";

/** What the workspace's documents say about where its secrets are. */
export function secretKnowledgeOf({ tree, documents, repositories }: Workspace): SecretKnowledge {
  const cores = documents.filter(({ type }) => type === "core");
  return {
    places: [...notedSecretPlaces(tree), ...cores.flatMap(({ path }) => secretPlacesOfCore(tree, path, repositories))],
  };
}
