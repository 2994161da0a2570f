import { type Diagnostic, isError } from "../text/diagnostic.ts";

/** Where faults go. If it returns after an error, work carries on and finds the other independent ones. */
export type Report = (diagnostic: Diagnostic) => void;

export class DeployError extends Error {
  override readonly name = "DeployError";
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

/** FlowCraft's own way: stop at the first error. */
export function throwOnError(diagnostic: Diagnostic): void {
  if (isError(diagnostic)) throw new DeployError(diagnostic);
}

/** The code of a schema's fault. */
export function deployCode(kind: string): string {
  return `deploy.${kind}`;
}
