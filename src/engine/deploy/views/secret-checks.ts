import type { Span } from "../../text/span.ts";
import { componentsOf, labelOf } from "../document/document.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import type { Secret } from "../protocol/secret.ts";
import { expandedScalars } from "../settings/expanded.ts";

export interface SecretCheck {
  /** As written: `${secret:vault.KEY}`. */
  readonly reference: string;
  /** The name of the store's resource. */
  readonly store: string;
  readonly usedBy: string;
  readonly at: Span;
  /** `unavailable`: Drydock cannot read such a store, or does not know its folder. */
  readonly outcome: "found" | "not-found" | "failed" | "unavailable";
  /** Why it failed. */
  readonly reason?: string;
}

/** Looks up each secret reference, and says only whether it resolves. Analysis itself looks none up. */
export function checkSecrets(model: DeploymentModel): SecretCheck[] {
  return componentsOf(model).flatMap((component) =>
    expandedScalars(settingsOf(model, component)).flatMap(({ expansion: { secret, written, steps } }) => {
      if (!secret) return [];
      const use = { reference: written, store: secret.store, usedBy: labelOf(component), at: steps[0]!.at };
      return { ...use, ...outcomeOf(secret, model) };
    }),
  );
}

function outcomeOf(secret: Secret, { builtResources }: DeploymentModel): Pick<SecretCheck, "outcome" | "reason"> {
  if (!builtResources.get(secret.store)?.value.lookUp) return { outcome: "unavailable" };
  try {
    return { outcome: secret.exists() ? "found" : "not-found" };
  } catch (thrown) {
    return { outcome: "failed", reason: (thrown as Error).message };
  }
}
