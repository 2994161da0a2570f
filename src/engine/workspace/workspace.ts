import { nearestConfig } from "../config/config.ts";
import { textFile } from "../files/entry.ts";
import { parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { checkCore, checkRepository } from "../packages/check.ts";
import type { Repositories } from "../packages/recipes/repository.ts";
import { analyseRelease, type ReleaseAnalysis } from "../release/analyse.ts";
import { readRuntime } from "../release/runtime.ts";
import { analyseSpec, type SpecAnalysis } from "../spec/analyse.ts";
import { type Diagnostic, distinctDiagnostics } from "../text/diagnostic.ts";
import type { NeedUse } from "../text/need.ts";
import { checkConfig, repositoriesOf } from "./config-file.ts";
import type { DocumentRef } from "./documents.ts";
import { coverageFaults, gatherNeeds, type Need } from "./needs.ts";
import { Survey } from "./survey.ts";

export interface Findings {
  readonly diagnostics: readonly Diagnostic[];
  readonly needs: readonly NeedUse[];
}

/** One state of a tree of files, and all that follows from it. */
export class Workspace extends Survey {
  #repositories: Repositories | undefined;
  #diagnostics: readonly Diagnostic[] | undefined;

  /** The same state, with all that the survey has worked out. */
  static of(survey: Survey): Workspace {
    if (survey instanceof Workspace) return survey;
    return new Workspace(survey.tree, survey.visit, survey.folder).following(survey);
  }

  override withTree(tree: FileTree): Workspace {
    return new Workspace(tree, this.visit, this.folder).following(this);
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

  release(path: string): ReleaseAnalysis {
    return this.cached(`release ${path}`, (tree) =>
      analyseRelease(path, tree.file(path) ?? textFile(""), readRuntime(nearestConfig(tree, parentOf(path))).runtime),
    );
  }

  spec(path: string): SpecAnalysis {
    return this.cached(`spec ${path}`, (tree) => analyseSpec(tree, path, this.machine));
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
}
