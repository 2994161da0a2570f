import { configuredPath, nearestConfig } from "../engine/config/config.ts";
import { EMPTY_FOLDER } from "../engine/files/entry.ts";
import { childPath, foldersUpFrom, joinPath, parentOf, relativePath } from "../engine/files/path.ts";
import { FileTree } from "../engine/files/tree.ts";
import { coreFamily } from "../engine/packages/cores/family.ts";
import { readRecipe } from "../engine/packages/recipes/recipe.ts";
import { sourcePath } from "../engine/packages/recipes/sources.ts";
import { type Subject, subjectOf } from "../engine/workspace/subject.ts";
import type { Workspace } from "../engine/workspace/workspace.ts";
import type { YamlChange } from "../engine/yaml/change.ts";
import { editYaml } from "../engine/yaml/edit.ts";
import { fieldOf, itemsOf, type Pair, pairsOf, stringOf } from "../engine/yaml/node.ts";

/** One file with all that its document needs. The entries are taken from `source`, such as the blanked tree. */
export function excerptFor(workspace: Workspace, path: string, source: FileTree): FileTree {
  const subject = subjectOf(workspace, path);
  const folders = foldersNeeded(workspace, subject);
  const config = subject.documents.length > 0 ? nearestConfig(source, parentOf(path))?.path : undefined;
  const paths = [
    path,
    config ?? path,
    ...folders,
    ...subject.documents.flatMap((each) => (each.type === "deployment" ? workspace.deployment(each).files : [])),
    ...folders.flatMap((folder) => source.walk(folder).map(([each]) => each)),
  ];
  const excerpt = FileTree.empty.withAll(
    [...withLinksFollowed(source, paths)].sort().flatMap((each) => {
      const entry = each === "" ? undefined : source.entry(each);
      return entry ? [[each, entry.kind === "folder" ? EMPTY_FOLDER : entry] as const] : [];
    }),
  );
  return config === undefined ? excerpt : withoutDanglingEntries(excerpt, config);
}

/** What is taken whole. A recipe needs a core to be tried on. */
function foldersNeeded({ tree, documents }: Workspace, { role, path, document }: Subject): string[] {
  if (document?.type === "core") return coreFamily(tree, document.path);
  if (document?.type !== "repository") return [];
  if (role !== "recipe") return [document.path];
  return [
    childPath(document.path, "repository.yaml"),
    ...(readRecipe(tree, path).recipe?.components ?? []).map((component) => sourcePath(document.path, component)),
    ...documents.flatMap((each) => (each.type === "core" ? each.path : [])),
  ];
}

/** Adds each link that a path leads through, and where it leads. */
function withLinksFollowed(tree: FileTree, paths: readonly string[]): Set<string> {
  const found = new Set(paths.map((path) => joinPath(path)));
  for (const path of found) {
    if (tree.realPath(path) === undefined) continue;
    for (const step of foldersUpFrom(path)) {
      const entry = tree.entry(step);
      if (entry?.kind !== "link") continue;
      const from = entry.target.startsWith("/") ? "" : parentOf(step);
      found.add(step).add(joinPath(from, entry.target, relativePath(step, path)));
    }
  }
  return found;
}

/** The stacks, specs and repositories that were left behind would be errors in drydock.yaml. */
function withoutDanglingEntries(tree: FileTree, path: string): FileTree {
  const config = nearestConfig(tree, parentOf(path));
  if (!config?.document.root) return tree;
  const isMissing = (written = ""): boolean => !tree.opened(configuredPath(config, written));
  const dangling: Record<string, (pair: Pair) => boolean> = {
    deployments: ({ value }) => itemsOf(value).some((layer) => isMissing(stringOf(layer))),
    specs: ({ name }) => isMissing(name),
    repositories: ({ value }) => isMissing(stringOf(value)),
  };
  const changes = Object.entries(dangling).flatMap(([section, isDangling]): YamlChange[] => {
    const pairs = pairsOf(fieldOf(config.document.root, section));
    const gone = pairs.filter(isDangling).map(({ name }) => [section, name]);
    return (gone.length > 0 && gone.length === pairs.length ? [[section]] : gone).map((at) => ({
      op: "remove",
      path: at,
    }));
  });
  return changes.length === 0 ? tree : tree.withText(tree.realPath(path)!, editYaml(config.document, changes).text);
}
