import { nameOf, parentOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { type Data, toJson } from "../../yaml/data.ts";
import { PYYAML } from "../../yaml/dialects/pyyaml.ts";
import { fieldOf, stringOf, valueOf } from "../../yaml/node.ts";
import { changesToward } from "../../yaml/toward.ts";
import { writeYaml } from "../../yaml/write.ts";
import { editFile } from "../document.ts";
import { isManifestKind, isPhase, YAML_SUFFIX } from "../kinds.ts";
import type { Package } from "../recipes/repository.ts";
import type { InstallPreview, Planned } from "./preview.ts";
import type { ComponentRecord, InstalledComponent, InstalledPackage } from "./record.ts";

/** What an install takes from the clock and from chance. */
export interface Stamp {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** From 0 up to 1. */
  readonly random: number;
}

function installedAt({ time, random }: Stamp): string {
  const digits = Math.floor(random * 2 ** 32).toString(16);
  return `pkg_${new Date(time).toISOString().replace(/[-:]|\.\d+/g, "")}-${digits.padStart(8, "0")}`;
}

/** `earlier` is this package's own record of the same files, which says who came first. */
export function componentRecord(
  packageId: string,
  { kind, component, alias, source, target, configHash, owner }: Planned,
  installedHash: string | undefined,
  earlier?: InstalledComponent,
): ComponentRecord {
  const reused = earlier ? valueOf(fieldOf(earlier.node, "reused")) === true : owner !== undefined;
  return {
    kind,
    component_id: component.id,
    package_id: packageId,
    repository_alias: alias,
    source,
    target_core_id: kind === "core" ? target : undefined,
    target,
    ...(isManifestKind(kind) && {
      manifest_id: nameOf(target).replace(YAML_SUFFIX, ""),
      manifest_root: parentOf(target),
    }),
    config_hash: configHash,
    reused,
    ...(isPhase(kind) && { slot_id: nameOf(target), pipeline: toJson(fieldOf(component.node, "pipeline")!) }),
    reused_by: earlier ? stringOf(fieldOf(earlier.node, "reused_by")) : owner?.packageId,
    installed_hash: installedHash,
  };
}

export function packageEntry(
  pkg: Package,
  { records, warnings, options }: Pick<InstallPreview, "records" | "warnings" | "options">,
  stamp: Stamp,
  replaced?: InstalledPackage,
): Data {
  return {
    package_id: pkg.id,
    repository_alias: pkg.alias,
    repository_id: pkg.repository.id,
    repository_type: "path",
    repository_ref: null,
    repository_commit: null,
    tags: pkg.recipe!.tags,
    components: records,
    installed_at: stringOf(fieldOf(replaced?.node, "installed_at")) ?? installedAt(stamp),
    warnings,
    options,
  };
}

/** Adds the entry last, or edits the one that it replaces where it stands. */
export function writeEntry(
  tree: FileTree,
  file: string,
  entry: Data,
  refreshed: readonly YamlChange[],
  replaced?: InstalledPackage,
): FileTree {
  if (!tree.file(file))
    return tree.withText(file, writeYaml({ schema_version: 1n, installed: [entry] }, PYYAML, { listIndent: 0 }));
  const changes: YamlChange[] = replaced
    ? changesToward(replaced.node, entry, PYYAML, ["installed", replaced.index])
    : [{ op: "insert", path: ["installed"], value: entry }];
  return editFile(tree, file, [...refreshed, ...changes]);
}
