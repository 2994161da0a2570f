import type { DeploymentAnalysis } from "../deploy/model.ts";
import type { DeploymentVerdict } from "../deploy/verdict.ts";
import type { FileTree } from "../files/tree.ts";
import type { Environment } from "../text/need.ts";
import { ReadCache } from "./cache.ts";
import { DeploymentCache } from "./deployments.ts";
import { type DeploymentRef, type DocumentRef, findDocuments, type Found } from "./documents.ts";

/** What is known of the target machine. It is never stored. */
export interface Visit {
  readonly environment: Environment;
  /** Whether an unset variable is an error instead of a need. */
  readonly requireEnvironment: boolean;
  /** What `${base}` gives, if not the deployment's own folder. */
  readonly baseFolder?: string;
}

const NO_VISIT: Visit = { environment: new Map(), requireEnvironment: false };

/**
 * One state of a tree of files, with its documents and deployments: all that the first screen needs. `Workspace` adds
 * the other formats, whose code comes later. Each answer is worked out when first asked for.
 */
export class Survey {
  readonly tree: FileTree;
  readonly visit: Visit;
  /** The part of the tree that is checked. Files outside it are read only when something inside refers to them. */
  readonly folder: string;
  #cache = new ReadCache();
  #deployments: DeploymentCache;
  #earlier: readonly DocumentRef[] = [];
  #found: Found | undefined;

  constructor(tree: FileTree, visit = NO_VISIT, folder = "") {
    this.tree = tree;
    this.visit = visit;
    this.folder = folder;
    this.#deployments = new DeploymentCache({ ...this.machine, baseFolder: visit.baseFolder });
  }

  /** The next state. It reuses every result whose files are untouched. */
  withTree(tree: FileTree): Survey {
    return new Survey(tree, this.visit, this.folder).following(this);
  }

  get found(): Found {
    return (this.#found ??= findDocuments(this.tree, this.folder, this.#earlier));
  }

  get documents(): readonly DocumentRef[] {
    return this.found.documents;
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

  protected get machine(): { environment: Environment; unsetVariables: "error" | "need" } {
    return { environment: this.visit.environment, unsetVariables: this.visit.requireEnvironment ? "error" : "need" };
  }

  protected following(earlier: Survey): this {
    this.#cache = earlier.#cache;
    this.#deployments = earlier.#deployments;
    this.#earlier = earlier.#found?.documents ?? earlier.#earlier;
    return this;
  }
}
