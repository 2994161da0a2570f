import { bySeverity } from "../text/diagnostic.ts";
import type { GraphFault } from "./graph.ts";

export function worstOf(faults: Iterable<GraphFault | undefined>): GraphFault | undefined {
  let worst: GraphFault | undefined;
  for (const fault of faults) if (fault && (!worst || bySeverity(fault.severity, worst.severity) < 0)) worst = fault;
  return worst && { severity: worst.severity, message: worst.message };
}
