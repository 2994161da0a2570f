import { readCore } from "../../../engine/packages/cores/core.ts";
import { hasDrifted, readRecord } from "../../../engine/packages/installing/record.ts";
import { sourceOf } from "../../../engine/packages/installing/secrets.ts";
import { type CoreStatus, coreStatus, type PackageStatus } from "../../../engine/packages/installing/status.ts";
import { describePackage, type PackageListing } from "../../../engine/packages/recipes/listing.ts";
import { loadCatalog } from "../../../engine/packages/recipes/repository.ts";
import { findRivalries, type Rivalry } from "../../../engine/packages/recipes/rivalries.ts";
import { mainFileOf } from "../../../engine/workspace/documents.ts";
import { coresOf, trialGround } from "../../../engine/workspace/package-change.ts";
import { nestingFolder } from "../../../engine/workspace/package-templates.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

export type CatalogEntry = Pick<PackageListing, "ref" | "name" | "summary" | "tags" | "file" | "sound">;

export interface InstalledEntry extends Omit<PackageStatus, "id" | "options"> {
  /** Its recipe, if that is at hand. */
  readonly file: string | undefined;
}

interface CoreSummary {
  readonly core: string;
  readonly name: string;
  readonly file: string;
  readonly packages: readonly { readonly id: string; readonly drifted: boolean }[];
}

export const packageQueries = {
  nestingFolder,

  /** Of one repository's folder, or of them all. */
  packageCatalog({ tree, repositories }: Workspace, { repository }: { repository?: string }): CatalogEntry[] {
    return loadCatalog(tree, repositories)
      .packages.filter((pkg) => repository === undefined || pkg.repository.folder === repository)
      .map(describePackage)
      .map(({ ref, name, summary, tags, file, sound }) => ({ ref, name, summary, tags, file, sound }));
  },

  packageRivalries(current: Workspace, { repository, core: chosen }: { repository: string; core?: string }): Rivalry[] {
    const { workspace, core } = trialGround(current, chosen);
    const own = [...current.repositories].filter(([, folder]) => folder === repository).slice(0, 1);
    return findRivalries(workspace.tree, new Map(own), core);
  },

  coreSummaries(workspace: Workspace): CoreSummary[] {
    const { tree } = workspace;
    return coresOf(workspace).map((path) => {
      const core = readCore(tree, path);
      const packages = readRecord(tree, path).packages.map(({ id, components }) => ({
        id,
        drifted: components.some((component) => hasDrifted(tree, core, component)),
      }));
      return { core: path, name: core.id, file: mainFileOf({ type: "core", path }), packages };
    });
  },

  corePackages(
    { tree, repositories }: Workspace,
    { core }: { core: string },
  ): Omit<CoreStatus, "packages"> & { packages: InstalledEntry[] } {
    const status = coreStatus(tree, core, repositories);
    const [catalog, records] = [loadCatalog(tree, repositories), readRecord(tree, core).packages];
    const packages = status.packages.map(({ ref, drifted, source, components }, index) => ({
      ref,
      drifted,
      source,
      components,
      file: sourceOf(catalog, records[index]!)?.file,
    }));
    return { ...status, packages };
  },
} satisfies Handlers;
