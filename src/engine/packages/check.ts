import { nameOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { type Diagnostic, distinctDiagnostics } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import { describesSecret, REDACTED } from "../text/secret-words.ts";
import { contentSpan, fieldOf, pairsOf, stringOf, valueOf, visitNodes, type YamlNode } from "../yaml/node.ts";
import { readCore } from "./cores/core.ts";
import { loadFaults } from "./cores/load-checks.ts";
import { readRecord, recordedTargetFault } from "./installing/record.ts";
import { installedConfig } from "./installing/secrets.ts";
import { driftOf } from "./installing/uninstall.ts";
import { isManifestKind } from "./kinds.ts";
import { loadCatalog, repositoryId } from "./recipes/repository.ts";

/** All that Demiurge would find on loading the repository. */
export function checkRepository(tree: FileTree, folder: string, alias?: string): readonly Diagnostic[] {
  return loadCatalog(tree, new Map([[alias ?? repositoryId(tree, folder) ?? nameOf(folder), folder]])).diagnostics;
}

/** Load faults, faults of the record, drift, and the variables that the core reads. */
export function checkCore(tree: FileTree, folder: string): { diagnostics: Diagnostic[]; needs: NeedUse[] } {
  const core = readCore(tree, folder);
  const { packages, diagnostics } = readRecord(tree, folder);
  const components = packages.flatMap((each) => each.components);
  const advice = "It cannot be updated or reconfigured until the change is undone.";
  const configs = components.flatMap((each) =>
    isManifestKind(each.kind) ? [] : (installedConfig(tree, core, each) ?? []),
  );
  const channels = pairsOf(fieldOf(core.settings, "channels"))
    .map(({ value }) => value)
    .filter((channel) => valueOf(fieldOf(channel, "enabled")) === true);
  return {
    diagnostics: distinctDiagnostics([
      ...loadFaults(tree, folder),
      ...diagnostics,
      ...components.flatMap((each) => recordedTargetFault(tree, core, each) ?? []),
      ...packages.flatMap((each) => driftOf(tree, core, each, advice)),
    ]),
    // Packages that share a component share its config, which counts once.
    needs: [...new Map(configs.map((config) => [config.file, config])).values(), ...channels].flatMap(variablesIn),
  };
}

/** `X_env` names the variable to read when `X` itself is not given. */
function variablesIn(settings: YamlNode): NeedUse[] {
  const needs: NeedUse[] = [];
  visitNodes(settings, (node) => {
    for (const { name: key, value } of pairsOf(node)) {
      const [field, name] = [/^(.+)_env$/.exec(key)?.[1], stringOf(value)?.trim()];
      if (!field || !name || fieldOf(node, field)) continue;
      const secret = /key|token|secret|password/i.test(field);
      const shown = secret && !describesSecret(key, name) ? REDACTED : name;
      needs.push({ from: "env", name: shown, secret, optional: true, at: contentSpan(value) });
    }
  });
  return needs;
}
