import { pipelinesOf } from "../../packages/cores/pipelines.ts";
import { readRecord } from "../../packages/installing/record.ts";
import { GROUPS, PHASES } from "../../packages/kinds.ts";
import { loadCatalog } from "../../packages/recipes/repository.ts";
import { fieldsByPath } from "../../release/difference.ts";
import type { DocumentRef } from "../documents.ts";
import type { Workspace } from "../workspace.ts";
import { deploymentFacts } from "./deployment-facts.ts";
import { type Fact, spellValue } from "./facts.ts";

/** Nothing if the document is too broken to mean anything. */
export function documentFacts(workspace: Workspace, document: DocumentRef): Fact[] | undefined {
  switch (document.type) {
    case "deployment": {
      const { model } = workspace.deployment(document);
      return model && deploymentFacts(model);
    }
    case "release":
      return releaseFacts(workspace, document.path);
    case "spec":
      return specFacts(workspace, document.path);
    case "core":
      return coreFacts(workspace, document.path);
    case "repository":
      return repositoryFacts(workspace, document.path);
  }
}

export function needFacts({ needs }: Workspace): Fact[] {
  return needs.map(({ from, name, secret, optional, usedBy }) => ({
    area: "need",
    label: `${from} ${name}`,
    value: `${optional ? "optional" : "required"}${secret ? " secret" : ""}`,
    at: usedBy[0],
  }));
}

function releaseFacts(workspace: Workspace, path: string): Fact[] | undefined {
  const { admitted } = workspace.release(path);
  if (!admitted) return undefined;
  const { identity, manifest } = admitted;
  const fields = [...fieldsByPath(manifest)].map(([label, { value, at }]): Fact => ({
    area: label.startsWith("capability") ? "capability" : "field",
    label,
    value: Array.isArray(value) ? JSON.stringify(value) : String(value),
    at,
  }));
  // One more member of a set is told by its own fields.
  const sequence = manifest.sequence.filter((name, index) => name !== manifest.sequence[index - 1]).join(" → ");
  return [
    { area: "identity", label: "identity", value: identity, at: manifest.at },
    ...fields,
    { area: "order", label: "order of blocks", value: sequence },
  ];
}

function specFacts(workspace: Workspace, path: string): Fact[] | undefined {
  const { spec, resolved } = workspace.spec(path);
  return (
    spec &&
    (resolved?.capabilities ?? []).map(({ id, loading, unload_policy }) => ({
      area: "capability",
      label: id,
      value: `${loading}, unloaded with ${unload_policy}`,
    }))
  );
}

function coreFacts({ tree }: Workspace, folder: string): Fact[] {
  const pipelines = pipelinesOf(tree, folder);
  const lanes = PHASES.flatMap((phase) =>
    GROUPS.map((group): Fact => ({
      area: "pipeline",
      label: `${phase}.${group}`,
      value: pipelines[phase][group].join(group === "serial" ? " → " : ", ") || "(empty)",
    })),
  );
  const packages = readRecord(tree, folder).packages.flatMap(({ id, ref, options, components }): Fact[] => {
    const whole: Fact = {
      area: "package",
      label: id,
      value: `${ref}: ${components.map(({ target }) => target).join(", ")}`,
    };
    return [
      whole,
      ...[...options].map(([option, value]): Fact => ({
        area: "package",
        label: `${id}, option ${option}`,
        value: spellValue(value),
        partOf: whole,
      })),
    ];
  });
  return [...lanes, ...packages];
}

function repositoryFacts({ tree, repositories }: Workspace, folder: string): Fact[] {
  const own = new Map([...repositories].filter(([, each]) => each === folder).slice(0, 1));
  return loadCatalog(tree, own).packages.flatMap(({ id, recipe }): Fact[] => [
    { area: "package", label: id, value: recipe?.name ?? id },
    ...(recipe?.capabilities ?? []).map((capability): Fact => ({
      area: "capability",
      label: `${id}: ${capability}`,
      value: "asked for",
    })),
  ]);
}
