import type { Entry } from "../../files/entry.ts";
import { childPath, nameOf, parentOf } from "../../files/path.ts";
import { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error, isError } from "../../text/diagnostic.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { toData } from "../../yaml/data.ts";
import { PYYAML } from "../../yaml/dialects/pyyaml.ts";
import { fieldOf, type MapNode } from "../../yaml/node.ts";
import { changesToward } from "../../yaml/toward.ts";
import { type Core, escapeOf, targetPath, targetProblem, tidy } from "../cores/core.ts";
import { normaliseManifest } from "../cores/manifest.ts";
import { editFile, naming, readMapping } from "../document.ts";
import { AGENT_FILE, CONFIG_FILE, DEFAULT_PARENTS, isManifestKind, type Kind, KINDS, YAML_SUFFIX } from "../kinds.ts";
import { type OptionValues, unmet } from "../recipes/options.ts";
import { effectiveConfig } from "../recipes/overlay.ts";
import type { Component } from "../recipes/recipe.ts";
import type { Package } from "../recipes/repository.ts";
import { sourcePath, withoutBytecode } from "../recipes/sources.ts";
import { configHash } from "./hash.ts";
import type { Claim } from "./record.ts";

/** A component with its options applied: what it would put where. */
export interface Prepared extends Claim {
  readonly component: Component;
  /** Whole-tree paths. */
  readonly from: string;
  readonly to: string;
  /** The effective config or the normalised manifest. */
  readonly config?: MapNode;
  readonly diagnostics: readonly Diagnostic[];
}

export function inInstallOrder(components: readonly Component[]): Component[] {
  return KINDS.flatMap((kind) => components.filter((component) => component.kind === kind));
}

/** The components whose conditions hold, in the order of installation. The package must be sound. */
export function prepareAll(tree: FileTree, core: Core, pkg: Package, values: OptionValues): Prepared[] {
  return inInstallOrder(pkg.recipe!.components)
    .filter(({ when }) => unmet(when, values).length === 0)
    .map((component) => prepare(tree, core, pkg, component, values));
}

export function prepare(
  tree: FileTree,
  core: Core,
  pkg: Package,
  component: Component,
  values: OptionValues,
): Prepared {
  const { kind } = component;
  const from = sourcePath(pkg.repository.folder, component);
  const written = writtenTarget(core, component);
  const target = tidy(written);
  const { config, diagnostics } = configure(tree, from, component, values);
  return {
    component,
    kind,
    target,
    source: `${kind}/${component.source}`,
    alias: pkg.alias,
    from,
    to: targetPath(core, { kind, target }),
    config,
    configHash: config && configHash(config),
    diagnostics: [...targetFaults(tree, core, component, written), ...diagnostics],
  };
}

export function writtenTarget(core: Core, { id, kind, source, target }: Component): string {
  if (kind === "core") return target ?? id;
  return target ?? `${isManifestKind(kind) ? core.declarations[kind] : DEFAULT_PARENTS[kind]}/${nameOf(tidy(source))}`;
}

/** The file that holds a component's config, given its source or its target. */
export function configFileOf(kind: Kind, path: string): string {
  return isManifestKind(kind) ? path : childPath(path, CONFIG_FILE);
}

function targetFaults(tree: FileTree, core: Core, { kind, node }: Component, written: string): Diagnostic[] {
  const at = fieldOf(node, kind === "core" ? "target_core_id" : "target") ?? node;
  const fault = (message: string): Diagnostic[] => [error("package.bad-target", message, at)];
  const root = isManifestKind(kind) ? core.declarations[kind] : undefined;
  const rootProblem = root === undefined ? undefined : escapeOf(tree, core, root);
  if (rootProblem) return fault(`The core's ${kind} folder "${root}" ${rootProblem}. Correct it in ${AGENT_FILE}.`);
  const problem = targetProblem(tree, core, kind, written);
  if (problem) return fault(`The target "${written}" ${problem}. Choose another.`);
  const target = tidy(written);
  if (root === undefined || (YAML_SUFFIX.test(target) && parentOf(target) === tidy(root))) return [];
  return fault(`The target "${target}" must be a .yaml or .yml file directly in ${tidy(root)}.`);
}

function configure(
  tree: FileTree,
  from: string,
  { kind, overlays, source }: Component,
  values: OptionValues,
): { config?: MapNode; diagnostics: readonly Diagnostic[] } {
  if (kind === "core")
    return { diagnostics: readMapping(tree, childPath(from, AGENT_FILE), `core/${source}/${AGENT_FILE}`).diagnostics };
  const file = configFileOf(kind, from);
  if (!tree.file(file)) return { diagnostics: [] };
  const { root, diagnostics } = readMapping(tree, file);
  const config = root && effectiveConfig(root, overlays, values);
  if (!config || !isManifestKind(kind)) return { config, diagnostics };
  const manifest = normaliseManifest(kind, config);
  return {
    config: manifest.diagnostics.some(isError) ? undefined : manifest.root,
    diagnostics: [...diagnostics, ...naming(`${kind}/${source}`, manifest.diagnostics)],
  };
}

/** What lands at the target: the source, with its config or the child core's id edited in. */
export function contentOf(tree: FileTree, { kind, from, target, config }: Prepared): Entry {
  const file = kind === "core" ? childPath(from, AGENT_FILE) : configFileOf(kind, from);
  const { root } = readMapping(tree, file);
  const changes: YamlChange[] =
    kind === "core"
      ? [{ op: "set", path: ["agent", "id"], value: target }]
      : root && config && config !== root
        ? changesToward(root, toData(config), PYYAML)
        : [];
  // A tree of the source alone spares copying the repository's folders.
  return editFile(FileTree.empty.with(from, withoutBytecode(tree.entry(from)!)), file, changes).entry(from)!;
}
