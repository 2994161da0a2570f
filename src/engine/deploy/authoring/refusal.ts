import { type Plan, refusal } from "../../files/plan.ts";
import { error } from "../../text/diagnostic.ts";

/** Ends a gesture from any depth. `planGesture` turns it into a plan without changes. */
export class Refused extends Error {}

export function refuse(message: string): never {
  throw new Refused(message);
}

export function refused(message: string): Plan {
  return refusal(error("edit.refused", message));
}
