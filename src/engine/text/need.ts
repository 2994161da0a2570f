import type { Span } from "./span.ts";

/** One place where a document expects something from outside the workspace. */
export interface NeedUse {
  readonly from: "env" | "file" | "store";
  readonly name: string;
  readonly secret: boolean;
  readonly optional: boolean;
  readonly at: Span;
}

/** The variables of the machine that a document is checked for. A map, since any text can be a name. */
export type Environment = ReadonlyMap<string, string>;
