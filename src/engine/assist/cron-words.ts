import cronstrue from "cronstrue";
import { cronFault } from "../packages/cores/cron.ts";

/** Nothing if Demiurge would refuse the expression, or there are no words for it. */
export function cronInWords(expression: string): string | undefined {
  if (cronFault(expression) !== undefined) return undefined;
  // croniter has the second after the weekday, and the library has it first.
  const fields = expression.trim().split(/\s+/);
  const ordered = [...fields.slice(5, 6), ...fields.slice(0, 5), ...fields.slice(6)];
  try {
    return cronstrue.toString(ordered.join(" "), { use24HourTimeFormat: true });
  } catch {
    return undefined;
  }
}
