import type { DeploymentDocument } from "../document/document.ts";
import { throwOnError } from "../faults.ts";
import { Builder, type BuilderOptions } from "../protocol/builder.ts";
import { type Deployment, withRollback } from "../protocol/deployment.ts";
import type { Registry } from "../protocol/registry.ts";
import { checkRuntimeNames, checkSupplied, readRuntime, type Runtime } from "./runtime.ts";

export interface Started {
  readonly runtime: Runtime;
  readonly deployment: Deployment;
  /** For binding further agents. */
  readonly builder: Builder;
}

/** Deploys a document together with its `runtime` section, whose externals `options.externals` must supply. */
export function startDeployment(
  document: DeploymentDocument,
  registry: Registry,
  options: BuilderOptions,
  runtime: Runtime = readRuntime(document, options),
): Started {
  const { report = throwOnError } = options;
  checkSupplied(runtime, options.externals ?? new Map(), report);
  const builder = new Builder(registry, options);
  const deployment = builder.deploy(document);
  withRollback(
    () => checkRuntimeNames(runtime, document, registry, report),
    () => deployment.release(),
  );
  return { runtime, deployment, builder };
}
