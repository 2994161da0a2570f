import type { Span } from "../../text/span.ts";
import { contentSpan, nodeAt, type NodePath, pairsOf, stringOf } from "../../yaml/node.ts";
import { componentsOf, labelOf, pathOf } from "../document/document.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { expandedScalars } from "../settings/expanded.ts";

/** Something that would be left dangling by a deletion. */
export interface Referrer {
  readonly label: string;
  readonly at: Span;
  /** What to remove to be rid of it. Absent if it is part of a value that only its author can mend. */
  readonly path?: NodePath;
}

const CATALOG_TOOLS = ["runtime", "dynamic_catalog", "tools"];

function inRuntime({ root }: DeploymentModel, paths: readonly NodePath[]): Referrer[] {
  return paths.map((path) => ({ label: path.join("."), at: contentSpan(nodeAt(root, path)!), path }));
}

export function referrersOfEntry(model: DeploymentModel, section: "resources" | "agents", name: string): Referrer[] {
  return section === "agents" ? referrersOfAgent(model, name) : referrersOfResource(model, name);
}

function referrersOfResource(model: DeploymentModel, name: string): Referrer[] {
  const users = componentsOf(model)
    .filter((user) => user !== model.resources.get(name))
    .flatMap((user): Referrer[] => [
      ...user.deps
        .filter(({ target }) => target === name)
        .map(({ key, targetAt }) => ({
          label: `${labelOf(user)}.deps.${key}`,
          at: targetAt,
          path: [...pathOf(user), "deps", key],
        })),
      ...expandedScalars(settingsOf(model, user))
        .filter(({ expansion }) => expansion.secret?.store === name)
        .map((node) => ({ label: `${node.expansion.written} in ${labelOf(user)}`, at: contentSpan(node) })),
    ]);
  const fields = [
    ["runtime", "event_bus"],
    ["runtime", "checkpoint_store"],
    ...pairsOf(nodeAt(model.root, CATALOG_TOOLS)).map((pair) => [...CATALOG_TOOLS, pair.name]),
  ];
  return users.concat(
    inRuntime(
      model,
      fields.filter((path) => stringOf(nodeAt(model.root, path)) === name),
    ),
  );
}

function referrersOfAgent(model: DeploymentModel, name: string): Referrer[] {
  const path = [...CATALOG_TOOLS, name];
  return inRuntime(model, name !== "default" && nodeAt(model.root, path) ? [path] : []);
}
