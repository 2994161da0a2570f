import { childPath, relativePath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error, isError } from "../../text/diagnostic.ts";
import type { YamlChange } from "../../yaml/change.ts";
import type { Json } from "../../yaml/data.ts";
import { textForm } from "../../yaml/dialects/pyyaml.ts";
import { fieldOf, itemsOf, type NodePath, nodeAt, pairsOf, stringOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { type Core, targetPath, targetProblem, tidy } from "../cores/core.ts";
import type { Slot } from "../cores/pipelines.ts";
import { checkShape, naming, readMapping } from "../document.ts";
import { isPhase, type Kind, PIPELINES_FILE, RECORD_FILE } from "../kinds.ts";
import type { OptionValue, OptionValues } from "../recipes/options.ts";
import { splitRef } from "../recipes/repository.ts";
import { RECORD_SCHEMA } from "../schemas/core.ts";
import { installedHash } from "./hash.ts";

/** A component as packages.yaml and the command's JSON spell it. */
export type ComponentRecord = { readonly [field: string]: Json | undefined };

/** What decides whether two packages mean the same files. */
export interface Claim {
  readonly kind: Kind;
  /** Tidied, from the core's folder. For a core, the child's id. */
  readonly target: string;
  /** `kind/source` */
  readonly source: string;
  readonly alias: string;
  readonly configHash?: string;
}

export interface InstalledComponent extends Claim {
  readonly id: string;
  readonly packageId: string;
  readonly writtenTarget: string;
  readonly slot?: Slot & { readonly group?: string };
  readonly installedHash?: string;
  readonly node: YamlNode;
  /** Where it is in packages.yaml. */
  readonly path: NodePath;
}

export interface InstalledPackage {
  readonly id: string;
  readonly alias: string;
  readonly ref: string;
  readonly options: OptionValues;
  readonly components: readonly InstalledComponent[];
  readonly node: YamlNode;
  readonly index: number;
}

export interface InstallRecord {
  readonly file: string;
  /** None if the file is missing or has an error. */
  readonly packages: readonly InstalledPackage[];
  readonly diagnostics: readonly Diagnostic[];
}

export function readRecord(tree: FileTree, core: string): InstallRecord {
  const file = childPath(core, RECORD_FILE);
  const kind = tree.entry(file)?.kind;
  if (kind === undefined) return { file, packages: [], diagnostics: [] };
  if (kind !== "file") {
    const fault = error("package.symlink", `${RECORD_FILE} must be an ordinary file, not a ${kind}.`, { file });
    return { file, packages: [], diagnostics: [fault] };
  }
  const { root, diagnostics: syntax } = readMapping(tree, file);
  const diagnostics = naming(RECORD_FILE, [...syntax, ...(root ? checkShape(root, RECORD_SCHEMA) : [])]);
  const packages = diagnostics.some(isError) ? [] : itemsOf(fieldOf(root, "installed")).map(toPackage);
  return { file, packages, diagnostics };
}

function toPackage(node: YamlNode, index: number): InstalledPackage {
  const [id = "", alias = ""] = ["package_id", "repository_alias"].map((name) => stringOf(fieldOf(node, name)));
  const options = pairsOf(fieldOf(node, "options")).map(({ name, value: written }): [string, OptionValue] => {
    const value = valueOf(written) ?? null;
    return [name, value === null || typeof value === "boolean" ? value : textForm(value)];
  });
  const components = itemsOf(fieldOf(node, "components")).map((item, position): InstalledComponent => {
    const text = (...path: string[]): string | undefined => stringOf(nodeAt(item, path));
    const kind = text("kind") as Kind;
    const writtenTarget = text(kind === "core" ? "target_core_id" : "target") ?? "";
    const target = tidy(writtenTarget);
    const slotId = text("slot_id") ?? target.split("/").at(-1)!;
    return {
      id: text("component_id") ?? "",
      packageId: id,
      kind,
      target,
      writtenTarget,
      source: text("source") ?? "",
      alias: text("repository_alias") ?? alias,
      configHash: text("config_hash"),
      installedHash: text("installed_hash"),
      slot: isPhase(kind) ? { phase: kind, id: slotId, group: text("pipeline", "group") } : undefined,
      node: item,
      path: ["installed", index, "components", position],
    };
  });
  return { id, alias, ref: `${alias}/${id}`, options: new Map(options), components, node, index };
}

export function findInstalled({ packages }: InstallRecord, ref: string): InstalledPackage | Diagnostic {
  const { alias, id } = splitRef(ref);
  const found = packages.find((each) => each.id === id && (alias === undefined || each.alias === alias));
  const present =
    packages.length === 0 ? "It has no packages." : `It has ${packages.map((each) => each.ref).join(", ")}.`;
  return found ?? error("package.not-installed", `The package "${ref}" is not installed in this core. ${present}`);
}

/** Equal for components that are one set of files, whatever their config. */
export function sharingKey({ kind, target, source, alias }: Claim): string {
  return JSON.stringify([kind, target, source, alias]);
}

/** The hash of what is at a target now. */
export function currentHash(tree: FileTree, core: Core, claim: Claim): string {
  const path = targetPath(core, claim);
  const label = claim.kind === "core" ? claim.target : `${core.id}/${relativePath(core.folder, path)}`;
  const pipelines = [`${core.id}/${PIPELINES_FILE}`, tree.entry(childPath(core.folder, PIPELINES_FILE))] as const;
  return installedHash([label, tree.entry(path)], isPhase(claim.kind) ? pipelines : undefined);
}

/** A record whose target no package may own is never followed. */
export function recordedTargetFault(tree: FileTree, core: Core, component: InstalledComponent): Diagnostic | undefined {
  const problem = targetProblem(tree, core, component.kind, component.writtenTarget);
  if (problem === undefined) return undefined;
  const message = `The recorded target "${component.writtenTarget}" ${problem}. Correct it in ${RECORD_FILE}.`;
  return error("package.bad-target", message, component.node);
}

export function hasDrifted(tree: FileTree, core: Core, component: InstalledComponent): boolean {
  return (
    recordedTargetFault(tree, core, component) !== undefined ||
    component.installedHash !== currentHash(tree, core, component)
  );
}

/** Fresh hashes for the components that were clean before a change. Drift stays drift. */
export function refreshedHashes(
  before: FileTree,
  after: FileTree,
  core: Core,
  packages: readonly InstalledPackage[],
): YamlChange[] {
  return packages
    .flatMap(({ components }) => components)
    .filter((component) => !hasDrifted(before, core, component))
    .flatMap((component): YamlChange[] => {
      const value = currentHash(after, core, component);
      return value === component.installedHash
        ? []
        : [{ op: "set", path: [...component.path, "installed_hash"], value }];
    });
}
