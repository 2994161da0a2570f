import { oncePer } from "../collections/memo.ts";
import { analyseDeployment, type AnalysisOptions } from "../deploy/analyse.ts";
import type { DeploymentAnalysis } from "../deploy/model.ts";
import { recheck } from "../deploy/recheck.ts";
import { type DeploymentVerdict, verdictOf } from "../deploy/verdict.ts";
import type { FileTree } from "../files/tree.ts";
import { Derived } from "./cache.ts";

/** The analyses of a workspace's deployments, kept from one state of its tree to the next. */
export class DeploymentCache {
  readonly #options: AnalysisOptions;
  readonly #latest = new Map<string, Derived<DeploymentAnalysis>>();
  /** The latest that has a model, which outlasts a spell of broken text. */
  readonly #readable = new Map<string, Derived<DeploymentAnalysis>>();
  readonly #verdicts = oncePer<FileTree, Map<string, DeploymentVerdict>>(() => new Map());

  constructor(options: AnalysisOptions) {
    this.#options = options;
  }

  analysis(tree: FileTree, layers: readonly string[]): DeploymentAnalysis {
    const key = JSON.stringify(layers);
    const known = this.#latest.get(key);
    if (known?.holdsFor(tree)) return known.value;
    const derived = new Derived(tree, (watched) => analyseDeployment(watched, layers, this.#options));
    this.#latest.set(key, derived);
    if (derived.value.model) this.#readable.set(key, derived);
    return derived.value;
  }

  verdict(tree: FileTree, layers: readonly string[]): DeploymentVerdict {
    const [key, known] = [JSON.stringify(layers), this.#verdicts(tree)];
    if (!known.has(key)) known.set(key, this.#rechecked(tree, layers, key) ?? verdictOf(this.analysis(tree, layers)));
    return known.get(key)!;
  }

  /** Possible only if one layer is all that has changed. */
  #rechecked(after: FileTree, layers: readonly string[], key: string): DeploymentVerdict | undefined {
    const earlier = this.#readable.get(key);
    if (!earlier) return undefined;
    const [file, ...others] = earlier.value.files.filter((path) => earlier.tree.file(path) !== after.file(path));
    if (file === undefined || others.length > 0 || !layers.includes(file) || !after.file(file)) return undefined;
    const before = after.with(after.realPath(file)!, earlier.tree.file(file)!);
    if (!earlier.holdsFor(before)) return undefined;
    return recheck({ earlier: earlier.value, before, after, file, layers, options: this.#options });
  }
}
