import type { FileTree } from "../../files/tree.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { textForm } from "../../yaml/dialects/pyyaml.ts";
import { type MapNode, nodeAt, stringOf, valueOf } from "../../yaml/node.ts";
import { type Core, readCore, targetPath } from "../cores/core.ts";
import { editFile, readMapping } from "../document.ts";
import { type OptionValues, REDACTED_ANSWER } from "../recipes/options.ts";
import { effectiveConfig, leavesOf, REFERENCE } from "../recipes/overlay.ts";
import { type Catalog, loadCatalog, type Package, type Repositories } from "../recipes/repository.ts";
import { sourcePath } from "../recipes/sources.ts";
import { configHash } from "./hash.ts";
import { configFileOf } from "./prepare.ts";
import {
  hasDrifted,
  type InstalledComponent,
  type InstalledPackage,
  readRecord,
  recordedTargetFault,
  refreshedHashes,
} from "./record.ts";
import { placesIn, type SecretPlace } from "./secret-places.ts";

/** The sound package that a record came from. The same repository may go by another alias here. */
export function sourceOf({ packages }: Catalog, { id, alias, node }: InstalledPackage): Package | undefined {
  const candidates = packages.filter((each) => each.id === id && each.sound);
  const repository = stringOf(nodeAt(node, ["repository_id"]));
  const found =
    candidates.find((each) => each.alias === alias) ?? candidates.find((each) => each.repository.id === repository);
  return found && { ...found, alias };
}

export function redactedOptions({ options }: InstalledPackage): Set<string> {
  return new Set([...options.keys()].filter((id) => options.get(id) === REDACTED_ANSWER));
}

/** The installed config.yaml or manifest of a component. */
export function installedConfig(tree: FileTree, core: Core, component: InstalledComponent): MapNode | undefined {
  if (component.kind === "core" || recordedTargetFault(tree, core, component)) return undefined;
  return readMapping(tree, configFileOf(component.kind, targetPath(core, component))).root;
}

/** Where the recipe, as it is now, renders the options that the record has redacted. */
export function placesByRecipe(tree: FileTree, core: Core, installed: InstalledPackage, pkg: Package): SecretPlace[] {
  const secrets = redactedOptions(installed);
  const declared = new Map(pkg.recipe!.components.map((component) => [component.id, component]));
  return installed.components.flatMap((component) => {
    const written = installedConfig(tree, core, component);
    if (!written) return [];
    const declaration = declared.get(component.id);
    // A condition on a secret cannot be decided, so it is taken to hold.
    const overlays = (declaration?.overlays ?? []).map((overlay) => ({
      ...overlay,
      when: overlay.when.filter(({ name }) => !secrets.has(name)),
    }));
    const config = effectiveConfig({ ...written, pairs: [] }, overlays, installed.options);
    const places = placesIn({ kind: component.kind, to: targetPath(core, component), config }, installed.id, secrets);
    // A value that is just the source's own is no answer: the recipe did not render there at the time.
    const source =
      declaration &&
      readMapping(tree, configFileOf(declaration.kind, sourcePath(pkg.repository.folder, declaration))).root;
    return places.filter(({ path }) => {
      const node = nodeAt(written, path);
      return node && !(stringOf(node) && stringOf(node) === stringOf(nodeAt(source, path)));
    });
  });
}

/** For a core that came from elsewhere. Where the recipe cannot say where a secret went, every text value is suspect. */
export function secretPlacesOfCore(tree: FileTree, folder: string, repositories: Repositories): SecretPlace[] {
  const core = readCore(tree, folder);
  return readRecord(tree, folder).packages.flatMap((installed) => {
    const secrets = redactedOptions(installed);
    if (secrets.size === 0) return [];
    const pkg = sourceOf(loadCatalog(tree, repositories), installed);
    const places = pkg ? placesByRecipe(tree, core, installed, pkg) : [];
    const isLocated = (id: string): boolean => places.some(({ option }) => option === id);
    if ([...secrets].every(isLocated)) return places;
    const suspects = installed.components.flatMap((component) => {
      const config = installedConfig(tree, core, component);
      return (config ? leavesOf(config) : [])
        .filter(([, leaf]) => stringOf(leaf))
        .map(([path, { file }]) => ({ file, path, packageId: installed.id }));
    });
    return [...places, ...suspects];
  });
}

/** Reads secret answers back from the files that they were rendered into. Those that were blanked stay unknown. */
export function recoverSecrets(
  tree: FileTree,
  installed: InstalledPackage,
  places: readonly SecretPlace[],
): OptionValues {
  const secrets = redactedOptions(installed);
  const found = new Map<string, string>();
  for (const { file, path, option, template } of places) {
    if (option === undefined || template === undefined || !secrets.has(option) || found.has(option)) continue;
    // Splitting leaves the literal text at even indexes and the names at odd ones.
    const parts = template.split(REFERENCE);
    if (parts.some((name, index) => index % 2 === 1 && name !== option && secrets.has(name) && !found.has(name)))
      continue;
    const fill = (answer: string): string[] =>
      parts.map((part, index) =>
        index % 2 === 0
          ? part
          : part === option
            ? answer
            : textForm(found.get(part) ?? installed.options.get(part) ?? ""),
      );
    const text = textForm(valueOf(nodeAt(readMapping(tree, file).root, path)) ?? "");
    const first = parts.findIndex((part, index) => index % 2 === 1 && part === option);
    const [start, fixed] = [fill("").slice(0, first).join("").length, fill("").join("").length];
    const uses = fill("x").join("").length - fixed;
    const answer = text.slice(start, start + (text.length - fixed) / uses);
    if (answer !== "" && answer !== REDACTED_ANSWER && fill(answer).join("") === text) found.set(option, answer);
  }
  return found;
}

/** After secrets are blanked, gives fresh hashes to the components that were clean before. Drift stays drift. */
export function rehashAfterBlanking(before: FileTree, after: FileTree, cores: readonly string[]): FileTree {
  const pending = new Set(cores);
  let tree = after;
  const rehash = (folder: string): void => {
    if (!pending.delete(folder)) return;
    const core = readCore(before, folder);
    const { file, packages } = readRecord(tree, folder);
    const components = packages.flatMap((each) => each.components);
    // A child's record is part of what its parent hashes.
    for (const child of components.filter(({ kind }) => kind === "core")) rehash(targetPath(core, child));
    const configHashes = components.flatMap((component): YamlChange[] => {
      const [old, config] = [installedConfig(before, core, component), installedConfig(tree, core, component)];
      if (!config || config === old || !component.configHash || hasDrifted(before, core, component)) return [];
      return [{ op: "set", path: [...component.path, "config_hash"], value: configHash(config) }];
    });
    tree = editFile(tree, file, [...configHashes, ...refreshedHashes(before, tree, core, packages)]);
  };
  cores.forEach(rehash);
  return tree;
}
