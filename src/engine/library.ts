// What `drydock-studio/engine` exports. See docs/library.md.

export { analyseDeployment, type AnalysisOptions } from "./deploy/analyse.ts";
export type { AgentDefinition, Component, DeploymentDocument } from "./deploy/document/document.ts";
export { loadLayers } from "./deploy/document/layers.ts";
export { DeployError } from "./deploy/faults.ts";
export type { DeploymentAnalysis } from "./deploy/model.ts";
export { envStore, fileStore } from "./deploy/protocol/backends.ts";
export { Builder, type BuilderOptions } from "./deploy/protocol/builder.ts";
export type { BoundAgent, Deployment } from "./deploy/protocol/deployment.ts";
export type { External } from "./deploy/protocol/deps.ts";
export { type DepSpec, type Factory, type FactoryInput, type Lifecycle, Registry } from "./deploy/protocol/registry.ts";
export { Secret } from "./deploy/protocol/secret.ts";
export { startDeployment } from "./deploy/runtime/start.ts";
export type { Resolution, Scheme } from "./deploy/settings/schemes.ts";

export { type Entry, type FileEntry, textFile } from "./files/entry.ts";
export { applyChanges, type FileChange, type Plan } from "./files/plan.ts";
export { type ReportedDiagnostic, reporterFor } from "./files/report.ts";
export { FileTree } from "./files/tree.ts";

export { type InstallRequest, planInstall } from "./packages/installing/install.ts";
export { listPackages } from "./packages/recipes/listing.ts";
export { planUninstall } from "./packages/installing/uninstall.ts";

export { analyseRelease, type ReleaseAnalysis } from "./release/analyse.ts";
export type { Runtime } from "./release/runtime.ts";

export type { CapabilityResolver } from "./spec/capabilities.ts";
export type { Capability } from "./spec/catalog.ts";
export { parseSpec } from "./spec/parse.ts";
export { DENY_ALL, type EnvironmentPolicy } from "./spec/policy.ts";
export { type ProviderResolver, resolveSpec, validateSpec } from "./spec/resolve.ts";

export type { Diagnostic } from "./text/diagnostic.ts";
export { Workspace } from "./workspace/workspace.ts";
