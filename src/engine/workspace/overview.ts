import { readRecord } from "../packages/installing/record.ts";
import { loadCatalog } from "../packages/recipes/repository.ts";
import { type Diagnostic, distinctDiagnostics, isError } from "../text/diagnostic.ts";
import { counted } from "../text/words.ts";
import type { DocumentRef } from "./documents.ts";
import { isFileOf } from "./subject.ts";
import type { Workspace } from "./workspace.ts";

const MAX_LISTED = 3;

export interface Obstacles {
  readonly errors: number;
  readonly warnings: number;
  /** The first few, errors first. */
  readonly listed: readonly Diagnostic[];
}

export interface DocumentState extends Obstacles {
  readonly document: DocumentRef;
  /** What it holds, in a few words. */
  readonly summary: string;
}

/** Each document with what stands between it and shipping, and the faults that are no one document's. */
export function overviewOf(workspace: Workspace): { documents: DocumentState[]; elsewhere: Obstacles } {
  const own = new Map(workspace.documents.map((document) => [document, workspace.findingsOf(document).diagnostics]));
  const owned = distinctDiagnostics([...own.values()].flat());
  const shared = distinctDiagnostics([...owned, ...workspace.diagnostics]).slice(owned.length);
  const isAbout = (document: DocumentRef, { at }: Diagnostic): boolean =>
    at !== undefined && isFileOf(workspace, document, at.file);
  return {
    documents: [...own].map(([document, diagnostics]) => ({
      document,
      summary: summaryOf(workspace, document),
      ...obstaclesIn(diagnostics.concat(shared.filter((each) => isAbout(document, each)))),
    })),
    elsewhere: obstaclesIn(shared.filter((each) => !workspace.documents.some((document) => isAbout(document, each)))),
  };
}

function obstaclesIn(diagnostics: readonly Diagnostic[]): Obstacles {
  const [errors, warnings] = [
    diagnostics.filter(isError),
    diagnostics.filter(({ severity }) => severity === "warning"),
  ];
  return { errors: errors.length, warnings: warnings.length, listed: errors.concat(warnings).slice(0, MAX_LISTED) };
}

function summaryOf(workspace: Workspace, document: DocumentRef): string {
  const { tree, repositories } = workspace;
  switch (document.type) {
    case "deployment": {
      const { model } = workspace.deployment(document);
      const layers = document.layers.length > 1 ? `, in ${document.layers.length} layers` : "";
      return model
        ? `${counted(model.resources.size, "resource")} and ${counted(model.agents.size, "agent")}${layers}`
        : "cannot be read";
    }
    case "repository":
      return counted(
        loadCatalog(tree, repositories).packages.filter(({ repository }) => repository.folder === document.path).length,
        "package",
      );
    case "core":
      return `${counted(readRecord(tree, document.path).packages.length, "package")} installed`;
    case "release":
      return workspace.release(document.path).admitted?.identity.slice(0, 19).concat("…") ?? "not admitted";
    case "spec": {
      const { spec } = workspace.spec(document.path);
      return spec ? `${spec.provider.name}, ${spec.provider.model}` : "cannot be read";
    }
  }
}
