import { nearestConfig } from "../config/config.ts";
import { parentOf } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { type Diagnostic, distinctDiagnostics } from "../text/diagnostic.ts";
import type { Environment } from "../text/need.ts";
import { type Application, readApplication } from "./catalog/application.ts";
import { catalogFactory, checkEngineKind, type FactoryHost, uncheckedFactories } from "./catalog/factories.ts";
import type { DeploymentDocument } from "./document/document.ts";
import { loadLayers } from "./document/layers.ts";
import type { Report } from "./faults.ts";
import { GraphEngine } from "./graph/engine.ts";
import type { AgentGraph } from "./graph/load.ts";
import type { DeploymentAnalysis, DeploymentModel, Rehearsal } from "./model.ts";
import { needsOf, storageOf } from "./needs.ts";
import type { BuilderOptions } from "./protocol/builder.ts";
import type { Deployment, Step } from "./protocol/deployment.ts";
import { Registry } from "./protocol/registry.ts";
import { readRuntime } from "./runtime/runtime.ts";
import { startDeployment } from "./runtime/start.ts";
import { findSecretFields } from "./secrets.ts";
import type { ExpandedScalar } from "./settings/expanded.ts";
import { tableScheme } from "./settings/schemes.ts";
import type { SourceUse } from "./settings/sources.ts";
import { withSuggestions } from "./unknown-names.ts";

export interface AnalysisOptions {
  readonly environment: Environment;
  /** With `need`, an unset variable is no fault, and what cannot be judged without it goes unchecked. */
  readonly unsetVariables: "error" | "need";
  /** What `${base}` gives. Default: `/` and the first layer's folder. */
  readonly baseFolder?: string;
}

/** Deploys a stack of layers, lowest priority first, with the catalog's factories, and collects every independent fault. */
export function analyseDeployment(
  tree: FileTree,
  layers: readonly string[],
  options: AnalysisOptions,
): DeploymentAnalysis {
  const rehearsal = rehearseLayers(tree, layers, options);
  const { faults, model } = rehearsal;
  const names = { resources: () => model?.resources.keys() ?? [], externals: () => model?.externals.keys() ?? [] };
  return { ...rehearsal, diagnostics: withSuggestions(distinctDiagnostics(faults), names) };
}

/** With `only`, as if no other resources were written. */
export function rehearseLayers(
  tree: FileTree,
  layers: readonly string[],
  options: AnalysisOptions,
  only?: ReadonlySet<string>,
): Rehearsal {
  const folder = parentOf(layers[0] ?? "");
  const config = nearestConfig(tree, folder);
  const application = readApplication(config);
  const faults: Diagnostic[] = [...application.diagnostics];
  const report: Report = (diagnostic) => void faults.push(diagnostic);

  const document = loadLayers(tree, layers, report, only);
  const host = { ...options, tree, folder, baseFolder: options.baseFolder ?? `/${folder}` };
  const model = document && rehearse(document, application, host, report);
  const files = [...layers, ...(config ? [config.path] : []), ...(model?.sources.map(({ path }) => path) ?? [])];
  return { faults, model, files: [...new Set(files)] };
}

function rehearse(
  document: DeploymentDocument,
  application: Application,
  host: FactoryHost,
  report: Report,
): DeploymentModel {
  const { catalog, embedFolder, schemes } = application;
  const steps: Step[] = [];
  const sources: SourceUse[] = [];
  const expanded: ExpandedScalar[] = [];
  const options: BuilderOptions = {
    ...host,
    embedFolder,
    // Neither the tree nor the variables can change under an analysis, so its secrets never go stale.
    now: () => 0,
    schemes: new Map([...schemes].map(([name, texts]) => [name, tableScheme(name, texts)])),
    fallback: uncheckedFactories(catalog, report),
    report,
    onStep: (step) => steps.push(step),
    onSource: (use) => sources.push(use),
    onExpand: (node) => expanded.push(node),
  };

  const runtime = readRuntime(document, options);
  const externals = new Map([...runtime.externals].map(([name, declared]) => [name, { ...declared, value: {} }]));
  const reportIfSure: Report = (diagnostic) => {
    if (!runtime.hasUnnamedExternal || diagnostic.code !== "deploy.unknown-dependency") report(diagnostic);
  };
  const registry = new Registry(catalog.map((kind) => catalogFactory(kind, host)));
  const { deployment } = startDeployment(document, registry, { ...options, externals, report: reportIfSure }, runtime);
  deployment.close();
  for (const { engine } of document.agents.values()) if (engine) checkEngineKind(engine, report);
  const secrets = findSecretFields(deployment, catalog, host.tree, report);

  return {
    ...document,
    catalog,
    externals: runtime.externals,
    runtime: runtime.node,
    order: deployment.plan.order,
    cycles: deployment.plan.cycles,
    steps,
    builtResources: deployment.resources,
    builtAgents: new Map([...deployment.agents].map(([name, { parts }]) => [name, parts])),
    graphs: graphsOf(deployment),
    sources,
    needs: needsOf(expanded, secrets.values, deployment.resources),
    literalSecrets: secrets.literals,
    storage: storageOf(document.resources),
  };
}

function graphsOf({ agents }: Deployment): Map<string, AgentGraph> {
  const graphs = new Map<string, AgentGraph>();
  for (const [name, { parts }] of agents) {
    const engine = parts[0]?.value;
    if (engine instanceof GraphEngine && engine.graph) graphs.set(name, engine.graph);
  }
  return graphs;
}
