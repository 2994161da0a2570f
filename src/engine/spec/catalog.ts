import { type Config, configSection } from "../config/config.ts";
import { list, record } from "../schema/schema.ts";
import type { Diagnostic } from "../text/diagnostic.ts";
import { type Span, spanOf } from "../text/span.ts";
import { fieldOf, itemsOf, stringOf, stringsOf } from "../yaml/node.ts";
import {
  capabilityId,
  LOADING,
  type Loading,
  mandatory,
  repeatedIds,
  UNLOAD_POLICY,
  type UnloadPolicy,
} from "./schema.ts";

export interface Capability {
  readonly id: string;
  readonly loading: Loading;
  readonly unload_policy: UnloadPolicy;
  readonly dependencies: readonly string[];
  readonly conflicts: readonly string[];
}

/** `at` is its id in drydock.yaml. */
export type CatalogEntry = Capability & { readonly at?: Span };

export const CAPABILITY_DEFAULTS: Omit<Capability, "id"> = {
  loading: "eager",
  unload_policy: "history",
  dependencies: [],
  conflicts: [],
};

/** The key `capabilities` of drydock.yaml. */
export const CAPABILITIES_SCHEMA = list(
  "The capabilities that your application registers, for agent specs to use.",
  record("One capability.", {
    id: mandatory(capabilityId("The id that specs know it by.")),
    dependencies: list("What is loaded along with it.", capabilityId("A capability.")),
    conflicts: list("What cannot be active at the same time.", capabilityId("A capability.")),
    loading: { ...LOADING, default: CAPABILITY_DEFAULTS.loading },
    unload_policy: { ...UNLOAD_POLICY, default: CAPABILITY_DEFAULTS.unload_policy },
  }),
  { rule: repeatedIds },
);

/** No catalog if the key is absent or faulty. */
export function readCatalog(config: Config | undefined): {
  catalog?: Map<string, CatalogEntry>;
  diagnostics: Diagnostic[];
} {
  const { node, diagnostics } = configSection(config, "capabilities", CAPABILITIES_SCHEMA);
  const entries = itemsOf(node).map((entry): CatalogEntry => ({
    id: stringOf(fieldOf(entry, "id"))!,
    loading: (stringOf(fieldOf(entry, "loading")) ?? CAPABILITY_DEFAULTS.loading) as Loading,
    unload_policy: (stringOf(fieldOf(entry, "unload_policy")) ?? CAPABILITY_DEFAULTS.unload_policy) as UnloadPolicy,
    dependencies: stringsOf(fieldOf(entry, "dependencies")),
    conflicts: stringsOf(fieldOf(entry, "conflicts")),
    at: spanOf(fieldOf(entry, "id")!),
  }));
  return { catalog: node && new Map(entries.map((entry) => [entry.id, entry])), diagnostics };
}
