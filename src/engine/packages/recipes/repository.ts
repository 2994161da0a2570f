import { groupBy } from "../../collections/group.ts";
import { oncePerQuestion } from "../../collections/memo.ts";
import { childPath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, distinctDiagnostics, error, isError, warning } from "../../text/diagnostic.ts";
import { byCodePoint } from "../../text/order.ts";
import { closestName } from "../../text/suggest.ts";
import { fieldOf, stringOf } from "../../yaml/node.ts";
import { checkShape, readMapping } from "../document.ts";
import { REPOSITORY_FILE } from "../kinds.ts";
import { REPOSITORY_SCHEMA } from "../schemas/recipe.ts";
import { readRecipe, type RecipeFile } from "./recipe.ts";
import { sourceChecker } from "./sources.ts";

export const ALIAS = /^[A-Za-z\d][\w.-]*$/;

/** The folder of each repository, by its alias. */
export type Repositories = ReadonlyMap<string, string>;

export interface Package extends RecipeFile {
  /** `alias/id` */
  readonly ref: string;
  readonly alias: string;
  readonly file: string;
  readonly repository: { readonly id: string; readonly folder: string };
  /** No error in its recipe, its sources or its repository.yaml. */
  readonly sound: boolean;
}

export interface Catalog {
  /** Broken ones too, sorted by id and then alias. */
  readonly packages: readonly Package[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The `id` in repository.yaml, which is the alias unless the user gives one. */
export function repositoryId(tree: FileTree, folder: string): string | undefined {
  return stringOf(fieldOf(readMapping(tree, childPath(folder, REPOSITORY_FILE)).root, "id"))?.trim() || undefined;
}

export function loadCatalog(tree: FileTree, repositories: Repositories): Catalog {
  const loaded = [...repositories].map(([alias, written]) => {
    const folder = tree.realPath(written) ?? written;
    return oncePerQuestion(tree.entry(folder), `repository ${alias} ${folder}`, () =>
      loadRepository(tree, alias, folder),
    );
  });
  return {
    packages: loaded
      .flatMap(({ packages }) => packages)
      .sort((a, b) => byCodePoint(a.id, b.id) || byCodePoint(a.alias, b.alias)),
    diagnostics: loaded.flatMap(({ diagnostics }) => diagnostics),
  };
}

function loadRepository(tree: FileTree, alias: string, folder: string): Catalog {
  const name = `The ${REPOSITORY_FILE} of "${alias}"`;
  const { root, diagnostics: syntax } = readMapping(tree, childPath(folder, REPOSITORY_FILE), name);
  const own = [...syntax, ...(root ? checkShape(root, REPOSITORY_SCHEMA) : [])];
  const repository = { id: repositoryId(tree, folder) ?? alias, folder };

  const recipes = childPath(folder, "packages");
  const files = tree
    .list(recipes)
    .map(([each]) => childPath(recipes, each))
    .filter((file) => tree.file(file));
  const read = files.filter((file) => file.endsWith(".yaml")).map((file) => ({ file, ...readRecipe(tree, file) }));
  const byId = groupBy(read, ({ id }) => id);
  const checkSource = sourceChecker(tree, folder);
  const packages = read.map(({ file, id, recipe, diagnostics: inRecipe }): Package => {
    const sources = recipe?.components.flatMap(checkSource) ?? [];
    const diagnostics = [...own.filter(isError), ...inRecipe, ...sources];
    if (byId.get(id)!.length > 1) {
      const message = `Another recipe of this repository has the id "${id}". Rename one.`;
      diagnostics.push(error("package.duplicate-id", message, fieldOf(recipe?.node, "id") ?? { file }));
    }
    return {
      ref: `${alias}/${id}`,
      alias,
      id,
      file,
      repository,
      recipe,
      diagnostics,
      sound: !diagnostics.some(isError),
    };
  });
  const ignored = files
    .filter((file) => file.endsWith(".yml"))
    .map((file) => warning("package.ignored-recipe", "Demiurge ignores .yml recipes. Rename it to .yaml.", { file }));
  return {
    packages,
    diagnostics: distinctDiagnostics([...own, ...ignored, ...packages.flatMap((each) => each.diagnostics)]),
  };
}

/** `alias/id`, or a bare `id`. */
export function splitRef(ref: string): { alias?: string; id: string } {
  const slash = ref.indexOf("/");
  return slash < 0 ? { id: ref } : { alias: ref.slice(0, slash), id: ref.slice(slash + 1) };
}

/** The package that a reference names, or why there is none. */
export function findPackage({ packages }: Catalog, ref: string): Package | Diagnostic {
  const { alias, id } = splitRef(ref);
  const found = packages.filter((each) => each.id === id && (alias === undefined || each.alias === alias));
  const refs = [...new Set(found.map((each) => each.ref))];
  if (refs.length > 1)
    return error("package.ambiguous", `Several repositories have "${id}". Name one: ${refs.join(", ")}.`);
  if (found[0]) return found[0];
  const meant = closestName(
    ref,
    packages.map((each) => (alias === undefined ? each.id : each.ref)),
  );
  const advice = meant ? `Did you mean "${meant}"?` : "Check the id and the repository's alias.";
  return error("package.unknown-package", `There is no package "${ref}". ${advice}`);
}
