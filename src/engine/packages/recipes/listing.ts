import type { FileTree } from "../../files/tree.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { normaliseAnswer, type OptionValue } from "./options.ts";
import type { Option } from "./recipe.ts";
import { loadCatalog, type Package, type Repositories } from "./repository.ts";

/** One field of the option form. */
export interface OptionField extends Omit<Option, "default" | "node"> {
  /** Normalised. Null for a secret, whose default is never shown. */
  readonly default: OptionValue;
  readonly hasDefault: boolean;
  readonly at: Span;
}

/** A package as plain data, for a catalog and its form. */
export interface PackageListing {
  readonly ref: string;
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly tags: readonly string[];
  readonly file: string;
  readonly sound: boolean;
  readonly capabilities: readonly string[];
  readonly manualDependencies: readonly string[];
  /** Absent while the recipe does not fit its schema. */
  readonly options?: readonly OptionField[];
}

/** Every package, broken ones too, sorted by id and then alias. */
export function listPackages(
  tree: FileTree,
  repositories: Repositories,
): { packages: PackageListing[]; diagnostics: readonly Diagnostic[] } {
  const { packages, diagnostics } = loadCatalog(tree, repositories);
  return { packages: packages.map(describePackage), diagnostics };
}

export function describePackage({ ref, id, file, sound, recipe }: Package): PackageListing {
  const { name = id, summary = "", tags = [], capabilities = [], manualDependencies = [] } = recipe ?? {};
  return {
    ref,
    id,
    name,
    summary,
    tags,
    file,
    sound,
    capabilities,
    manualDependencies,
    options: recipe?.options.map(toField),
  };
}

function toField(option: Option): OptionField {
  const { node, ...field } = option;
  const value = normaliseAnswer(option, option.default) ?? null;
  return { ...field, default: option.secret ? null : value, hasDefault: value !== null, at: spanOf(node) };
}
