import { type Config, CONFIG_NAME, configFault, configSection, configuredPath } from "../config/config.ts";
import { EMBED_SCHEMA, KINDS_SCHEMA, readApplication, SCHEMES_SCHEMA } from "../deploy/catalog/application.ts";
import { nameOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { ALIAS, type Repositories, repositoryId } from "../packages/recipes/repository.ts";
import { readRuntime, RUNTIME_SCHEMA } from "../release/runtime.ts";
import { map, record, text } from "../schema/schema.ts";
import { CAPABILITIES_SCHEMA, readCatalog } from "../spec/catalog.ts";
import { readPolicies, SPECS_SCHEMA } from "../spec/policy.ts";
import { type Diagnostic, warning } from "../text/diagnostic.ts";
import { suggesting } from "../text/suggest.ts";
import { contentSpan, pairsOf, stringOf } from "../yaml/node.ts";
import { type Found, STACKS_SCHEMA } from "./documents.ts";

const REPOSITORIES_SCHEMA = map(
  "An alias for each package repository. Without one, a repository goes by its id.",
  text("The repository's folder, relative to this file.", { notBlank: true, role: "folder" }),
  {
    key: text("An alias.", {
      form: { pattern: ALIAS, expected: "named by a letter or digit, then letters, digits, _ . or -" },
    }),
  },
);

export const CONFIG_SCHEMA = record(
  "What Drydock cannot tell from the documents alone. Variables' values are not kept here.",
  {
    deployments: STACKS_SCHEMA,
    kinds: KINDS_SCHEMA,
    embed: EMBED_SCHEMA,
    schemes: SCHEMES_SCHEMA,
    capabilities: CAPABILITIES_SCHEMA,
    specs: SPECS_SCHEMA,
    repositories: REPOSITORIES_SCHEMA,
    runtime: RUNTIME_SCHEMA,
  },
);

/** The faults of every key, whether or not a document uses it. */
export function checkConfig(tree: FileTree, config: Config): Diagnostic[] {
  const known = Object.keys(CONFIG_SCHEMA.fields);
  const unknown = pairsOf(config.document.root).filter(({ name }) => !known.includes(name));
  const aliases = configSection(config, "repositories", REPOSITORIES_SCHEMA);
  return [
    ...config.diagnostics,
    ...unknown.map(({ name, key }) =>
      suggesting(warning("config.unknown-key", `${CONFIG_NAME} has no key "${name}".`, contentSpan(key)), name, known),
    ),
    ...[readApplication(config), readCatalog(config), readPolicies(config), readRuntime(config), aliases].flatMap(
      ({ diagnostics }) => diagnostics,
    ),
    ...pairsOf(aliases.node)
      .filter(({ value }) => tree.opened(configuredPath(config, stringOf(value)!))?.kind !== "folder")
      .map(({ name, value }) =>
        configFault(`The folder of the repository "${name}" does not exist.`, contentSpan(value)),
      ),
  ];
}

/** Every repository by its alias. One whose id is taken gets a number, so that none hides another. */
export function repositoriesOf(tree: FileTree, { configs, documents }: Found): Repositories {
  const repositories = new Map(
    configs.flatMap((config) =>
      pairsOf(configSection(config, "repositories", REPOSITORIES_SCHEMA).node)
        .map(({ name, value }) => [name, configuredPath(config, stringOf(value)!)] as const)
        .filter(([, folder]) => tree.opened(folder)?.kind === "folder"),
    ),
  );
  const listed = new Set(repositories.values());
  for (const { path } of documents.filter((each) => each.type === "repository" && !listed.has(each.path))) {
    const id =
      (repositoryId(tree, path) ?? nameOf(path)).replace(/[^\w.-]+/g, "-").replace(/^[_.-]+/, "") || "repository";
    let alias = id;
    for (let number = 2; repositories.has(alias); number++) alias = `${id}-${number}`;
    repositories.set(alias, path);
  }
  return repositories;
}
