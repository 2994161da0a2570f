import { oncePerQuestion } from "../../collections/memo.ts";
import { nameOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import type { TextSchema } from "../../schema/schema.ts";
import { type Diagnostic, isError } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { PYYAML } from "../../yaml/dialects/pyyaml.ts";
import {
  fieldOf,
  itemsOf,
  type MapNode,
  type Pair,
  pairsOf,
  type ScalarValue,
  stringOf,
  stringsOf,
  valueOf,
  type YamlNode,
} from "../../yaml/node.ts";
import { readYaml } from "../../yaml/read.ts";
import { checkShape, readMapping } from "../document.ts";
import type { Group, Kind } from "../kinds.ts";
import { type OPTION_TYPES, RECIPE_SCHEMA, TRIMMED_CHOICES } from "../schemas/recipe.ts";
import { checkRecipe } from "./recipe-rules.ts";

export interface Choice {
  readonly value: string;
  readonly description: string;
}

export interface Option {
  readonly id: string;
  readonly type: (typeof OPTION_TYPES)[number];
  readonly prompt: string;
  readonly description: string;
  readonly default: ScalarValue;
  readonly required: boolean;
  readonly secret: boolean;
  readonly choices: readonly Choice[];
  readonly node: YamlNode;
}

/** Options, each with the value that it must have. */
export type Condition = readonly Pair[];

export interface Overlay {
  readonly origin: "config" | "config_when";
  readonly when: Condition;
  readonly config: MapNode;
  readonly at: Span;
}

export interface Placement {
  readonly group: Group;
  readonly before?: string;
  readonly after?: string;
}

export interface Component {
  readonly id: string;
  readonly kind: Kind;
  readonly source: string;
  /** As written. For a core, the child's id. */
  readonly target?: string;
  readonly placement?: Placement;
  readonly when: Condition;
  /** `config`, then each entry of `config_when`. */
  readonly overlays: readonly Overlay[];
  readonly node: YamlNode;
}

export interface Recipe {
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly tags: readonly string[];
  readonly capabilities: readonly string[];
  readonly manualDependencies: readonly string[];
  readonly options: readonly Option[];
  readonly components: readonly Component[];
  readonly node: MapNode;
}

export interface RecipeFile {
  /** A broken recipe has one too: what can be read of it, or else its file's stem. */
  readonly id: string;
  /** There if the file fits the schema, even if it breaks another rule. */
  readonly recipe?: Recipe;
  readonly diagnostics: readonly Diagnostic[];
}

/** All that can be told from the recipe's own file. Its sources are checked with the repository. */
export function readRecipe(tree: FileTree, path: string): RecipeFile {
  const file = tree.file(path);
  return oncePerQuestion(file, `recipe ${path}`, () => {
    const { root, diagnostics: syntax } = readMapping(tree, path);
    const shape = root ? checkShape(root, RECIPE_SCHEMA, { override: acceptPadded }) : [];
    if (!root || shape.some(isError)) {
      const id = trimmed(file && readYaml(path, file, PYYAML).partial, "id") || nameOf(path).replace(/\.yaml$/, "");
      return { id, diagnostics: [...syntax, ...shape] };
    }
    const recipe = toRecipe(root);
    return { id: recipe.id, recipe, diagnostics: [...syntax, ...checkRecipe(recipe)] };
  });
}

function acceptPadded(node: YamlNode, schema: object): [] | undefined {
  const padded = TRIMMED_CHOICES.includes(schema as TextSchema) ? (schema as TextSchema) : undefined;
  return padded?.choices?.includes(stringOf(node)?.trim() ?? "") ? [] : undefined;
}

const textAt = (node: YamlNode | undefined, name: string): string => stringOf(fieldOf(node, name)) ?? "";
const trimmed = (node: YamlNode | undefined, name: string): string => textAt(node, name).trim();

function toRecipe(node: MapNode): Recipe {
  const id = trimmed(node, "id");
  return {
    id,
    name: textAt(node, "name") || id,
    summary: textAt(node, "summary"),
    tags: stringsOf(fieldOf(node, "tags")),
    capabilities: stringsOf(fieldOf(node, "capabilities")),
    manualDependencies: stringsOf(fieldOf(node, "manual_dependencies")),
    options: itemsOf(fieldOf(node, "options")).map(toOption),
    components: itemsOf(fieldOf(node, "components")).map(toComponent),
    node,
  };
}

function toOption(node: YamlNode): Option {
  const id = trimmed(node, "id");
  const type = (trimmed(node, "type") || "string") as Option["type"];
  const written = valueOf(fieldOf(node, "default")) ?? null;
  return {
    id,
    type,
    prompt: textAt(node, "prompt") || id,
    description: textAt(node, "description"),
    default: type === "choice" && written === "" ? null : written,
    required: valueOf(fieldOf(node, "required")) === true,
    secret: type === "secret" || valueOf(fieldOf(node, "secret")) === true,
    choices: itemsOf(fieldOf(node, "choices")).map((item) => ({
      value: stringOf(item)?.trim() ?? trimmed(item, "value"),
      description: textAt(item, "description"),
    })),
    node,
  };
}

function toComponent(node: YamlNode): Component {
  const [id, kind] = [trimmed(node, "id"), trimmed(node, "kind") as Kind];
  const [pipeline, config] = [fieldOf(node, "pipeline"), fieldOf(node, "config")];
  const conditional = itemsOf(fieldOf(node, "config_when")).map((entry): Overlay => ({
    origin: "config_when",
    when: pairsOf(fieldOf(entry, "when")),
    config: fieldOf(entry, "config") as MapNode,
    at: spanOf(entry),
  }));
  return {
    id,
    kind,
    source: trimmed(node, "source"),
    target: kind === "core" ? trimmed(node, "target_core_id") || id : textAt(node, "target") || undefined,
    placement: pipeline && {
      group: textAt(pipeline, "group") as Group,
      before: textAt(pipeline, "before") || undefined,
      after: textAt(pipeline, "after") || undefined,
    },
    when: pairsOf(fieldOf(node, "when")),
    overlays:
      config?.kind === "map"
        ? [{ origin: "config", when: [], config, at: spanOf(config) }, ...conditional]
        : conditional,
    node,
  };
}
