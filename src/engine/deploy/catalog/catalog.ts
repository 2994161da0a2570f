import { AGENT_KINDS } from "./agents.ts";
import type { KindInfo } from "./fields.ts";
import { INFERENCE_KINDS } from "./inference.ts";
import { INFRASTRUCTURE_KINDS } from "./infrastructure.ts";
import { TOOL_KINDS } from "./tools.ts";

/** Every kind and impl that FlowCraft itself registers. */
export const BUILT_IN_KINDS: readonly KindInfo[] = [
  ...INFRASTRUCTURE_KINDS,
  ...INFERENCE_KINDS,
  ...TOOL_KINDS,
  ...AGENT_KINDS,
];

export function findKind(
  catalog: readonly KindInfo[],
  { kind, impl }: { readonly kind: string; readonly impl: string },
): KindInfo | undefined {
  return catalog.find((each) => each.kind === kind && each.impl === impl);
}
