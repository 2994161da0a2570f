import { nearestConfig } from "../config/config.ts";
import type { DeploymentAnalysis } from "../deploy/model.ts";
import type { DeploymentVerdict } from "../deploy/verdict.ts";
import { textFile } from "../files/entry.ts";
import { parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { checkCore, checkRepository } from "../packages/check.ts";
import type { Repositories } from "../packages/recipes/repository.ts";
import { analyseRelease, type ReleaseAnalysis } from "../release/analyse.ts";
import { readRuntime } from "../release/runtime.ts";
import { analyseSpec, type SpecAnalysis } from "../spec/analyse.ts";
import { type Diagnostic, distinctDiagnostics } from "../text/diagnostic.ts";
import type { Environment, NeedUse } from "../text/need.ts";
import { ReadCache } from "./cache.ts";
import { checkConfig, repositoriesOf } from "./config-file.ts";
import { DeploymentCache } from "./deployments.ts";
import { type DeploymentRef, type DocumentRef, findDocuments, type Found } from "./documents.ts";
import { coverageFaults, gatherNeeds, type Need } from "./needs.ts";

/** What is known of the target machine. It is never stored. */
export interface Visit {
  readonly environment: Environment;
  /** Whether an unset variable is an error instead of a need. */
  readonly requireEnvironment: boolean;
  /** What `${base}` gives, if not the deployment's own folder. */
  readonly baseFolder?: string;
}

export interface Findings {
  readonly diagnostics: readonly Diagnostic[];
  readonly needs: readonly NeedUse[];
}

const NO_VISIT: Visit = { environment: new Map(), requireEnvironment: false };

/** One state of a tree of files, and all that follows from it. Each answer is worked out when first asked for. */
export class Workspace {
  readonly tree: FileTree;
  readonly visit: Visit;
  /** The part of the tree that is checked. Files outside it are read only when something inside refers to them. */
  readonly folder: string;
  #cache = new ReadCache();
  #deployments: DeploymentCache;
  #earlier: readonly DocumentRef[] = [];
  #found: Found | undefined;
  #repositories: Repositories | undefined;
  #diagnostics: readonly Diagnostic[] | undefined;

  constructor(tree: FileTree, visit = NO_VISIT, folder = "") {
    this.tree = tree;
    this.visit = visit;
    this.folder = folder;
    this.#deployments = new DeploymentCache({ ...this.#machine, baseFolder: visit.baseFolder });
  }

  /** The next state. It reuses every result whose files are untouched. */
  withTree(tree: FileTree): Workspace {
    const next = new Workspace(tree, this.visit, this.folder);
    next.#cache = this.#cache;
    next.#deployments = this.#deployments;
    next.#earlier = this.#found?.documents ?? this.#earlier;
    return next;
  }

  get found(): Found {
    return (this.#found ??= findDocuments(this.tree, this.folder, this.#earlier));
  }

  get documents(): readonly DocumentRef[] {
    return this.found.documents;
  }

  get repositories(): Repositories {
    return (this.#repositories ??= repositoriesOf(this.tree, this.found));
  }

  /** Of every document, and of how they fit together. */
  get diagnostics(): readonly Diagnostic[] {
    return (this.#diagnostics ??= distinctDiagnostics([
      ...this.found.configs.flatMap((config) => checkConfig(this.tree, config)),
      ...this.documents.flatMap((each) => this.findingsOf(each).diagnostics),
      ...this.documents.flatMap(({ type, path }) => (type === "release" ? coverageFaults(this, path) : [])),
      ...this.found.diagnostics,
    ]));
  }

  get needs(): Need[] {
    return gatherNeeds(this.documents.flatMap((each) => this.findingsOf(each).needs));
  }

  /** Works something out from the tree, and keeps it under `key` until a file that it read changes. */
  cached<Value>(key: string, compute: (tree: FileTree) => Value): Value {
    return this.#cache.get(key, this.tree, compute);
  }

  deployment({ layers }: Pick<DeploymentRef, "layers">): DeploymentAnalysis {
    return this.#deployments.analysis(this.tree, layers);
  }

  /** After a small edit, this takes far less than `deployment`. */
  verdictOn({ layers }: Pick<DeploymentRef, "layers">): DeploymentVerdict {
    return this.#deployments.verdict(this.tree, layers);
  }

  release(path: string): ReleaseAnalysis {
    return this.cached(`release ${path}`, (tree) =>
      analyseRelease(path, tree.file(path) ?? textFile(""), readRuntime(nearestConfig(tree, parentOf(path))).runtime),
    );
  }

  spec(path: string): SpecAnalysis {
    return this.cached(`spec ${path}`, (tree) => analyseSpec(tree, path, this.#machine));
  }

  findingsOf(document: DocumentRef): Findings {
    const { path } = document;
    switch (document.type) {
      case "deployment":
        return this.verdictOn(document);
      case "spec":
        return this.spec(path);
      case "release":
        return { diagnostics: this.release(path).diagnostics, needs: [] };
      case "core":
        return this.cached(`core ${path}`, (tree) => checkCore(tree, path));
      case "repository": {
        const alias = [...this.repositories].find(([, folder]) => folder === path)?.[0];
        return { diagnostics: checkRepository(this.tree, path, alias), needs: [] };
      }
    }
  }

  get #machine(): { environment: Environment; unsetVariables: "error" | "need" } {
    return { environment: this.visit.environment, unsetVariables: this.visit.requireEnvironment ? "error" : "need" };
  }
}
