import { oncePerQuestion } from "../../engine/collections/memo.ts";
import { countLeading } from "../../engine/collections/search.ts";
import type { DeploymentModel } from "../../engine/deploy/model.ts";
import type { Span } from "../../engine/text/span.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import { GO_YAML } from "../../engine/yaml/dialects/go-yaml.ts";
import { visitNodes } from "../../engine/yaml/node.ts";
import { readYaml } from "../../engine/yaml/read.ts";
import { findSecrets } from "./find.ts";
import type { SecretFinding } from "./finding.ts";
import { secretKnowledgeOf } from "./knowledge.ts";

/** A deployment whose views hide all that a link would blank, beyond the fields that its schemas call secret. */
export function concealedModel(
  workspace: Workspace,
  stack: { layers: readonly string[] },
): DeploymentModel | undefined {
  const { model, files } = workspace.deployment(stack);
  if (!model) return undefined;
  const found = oncePerQuestion(workspace, `secrets in ${JSON.stringify(files)}`, () => {
    const findings = findSecrets(workspace.tree, secretKnowledgeOf(workspace), files);
    return files.flatMap((path) => secretsIn(workspace, path, findings));
  });
  return { ...model, literalSecrets: model.literalSecrets.concat(found) };
}

/** The scalars that hold a secret, and the aliases of those. */
function secretsIn(workspace: Workspace, path: string, findings: readonly SecretFinding[]): Span[] {
  const real = workspace.tree.realPath(path);
  const stretches = findings.flatMap(({ file, span }) => (file === real && span ? [span] : []));
  if (stretches.length === 0) return [];
  // Findings come in the order of the text.
  const holdsSecret = ({ start, end }: Span): boolean => {
    const next = stretches[countLeading(stretches, (stretch) => stretch.end <= start)];
    return (next?.start ?? end) < end;
  };
  const { root, aliases } = readYaml(path, workspace.tree.file(path)!, GO_YAML);
  const found: Span[] = aliases.filter(({ anchored }) => holdsSecret(anchored)).map(({ alias }) => alias);
  if (root) visitNodes(root, (node) => node.kind === "scalar" && holdsSecret(node) && found.push(node));
  return found;
}
