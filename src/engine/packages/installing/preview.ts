import type { Plan } from "../../files/plan.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { type Core, tidy } from "../cores/core.ts";
import type { Pipelines } from "../cores/pipelines.ts";
import type { Kind } from "../kinds.ts";
import { describeCondition, type OptionError, type OptionValue, type OptionValues, unmet } from "../recipes/options.ts";
import { type ConfigValue, traceConfig } from "../recipes/overlay.ts";
import type { Component, Recipe } from "../recipes/recipe.ts";
import type { Conflict } from "./conflicts.ts";
import { inInstallOrder, type Prepared, writtenTarget } from "./prepare.ts";
import type { ComponentRecord, InstalledComponent } from "./record.ts";
import { givenSecrets, type SecretPlace } from "./secret-places.ts";

export interface ComponentPreview {
  readonly id: string;
  readonly kind: Kind;
  readonly target: string;
  readonly outcome: "installed" | "reused" | "skipped";
  readonly reason: string;
  /** The condition that decided, or else the component. */
  readonly at: Span;
  readonly config: readonly ConfigValue[];
}

/** Plain data. Only the bytes of `plan.changes` hold secrets; `secretPlaces` says where. */
export interface InstallPreview {
  readonly plan: Plan;
  /** Redacted, as recorded. */
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly optionErrors: readonly OptionError[];
  /** The two are equal if the install is refused before its slots are placed. */
  readonly pipelines: { readonly before: Pipelines; readonly after: Pipelines };
  /** In the order of installation, skipped ones too. */
  readonly components: readonly ComponentPreview[];
  readonly conflicts: readonly Conflict[];
  readonly capabilities: readonly string[];
  readonly manualDependencies: readonly string[];
  readonly secretPlaces: readonly SecretPlace[];
  /** What packages.yaml gets. Empty if the install is refused. */
  readonly records: readonly ComponentRecord[];
  readonly warnings: readonly string[];
}

/** A prepared component, and the record whose files it shares, if any. */
export interface Planned extends Prepared {
  readonly owner?: InstalledComponent;
}

export function previewComponents(
  core: Core,
  recipe: Recipe,
  values: OptionValues,
  planned: readonly Planned[],
): ComponentPreview[] {
  const secrets = givenSecrets(recipe.options, values);
  const byComponent = new Map<Component, Planned>(planned.map((each) => [each.component, each]));
  return inInstallOrder(recipe.components).map((component): ComponentPreview => {
    const { id, kind, when, node } = component;
    const { config, owner } = byComponent.get(component) ?? {};
    const failed = unmet(when, values);
    const [deciding] = failed.length > 0 ? failed : when;
    const base = {
      id,
      kind,
      target: tidy(writtenTarget(core, component)),
      at: deciding ? { ...spanOf(deciding.key), end: Math.max(deciding.value.end, deciding.key.end) } : spanOf(node),
      config: config ? traceConfig(config, secrets) : [],
    };
    if (failed.length > 0)
      return { ...base, outcome: "skipped", reason: `Only when ${describeCondition(failed, recipe.options)}.` };
    if (owner) return { ...base, outcome: "reused", reason: `Shared with "${owner.packageId}".` };
    const reason = deciding ? `Because ${describeCondition(when, recipe.options)}.` : "Always part of the package.";
    return { ...base, outcome: "installed", reason };
  });
}
