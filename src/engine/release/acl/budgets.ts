import { type Diagnostic, error, type Place } from "../../text/diagnostic.ts";

export interface Budgets {
  readonly documentBytes: number;
  readonly tokenBytes: number;
  readonly nestingDepth: number;
  readonly collectionItems: number;
}

/** The limit itself is allowed. */
export const RELEASE_BUDGETS: Budgets = {
  documentBytes: 65_536,
  tokenBytes: 8192,
  nestingDepth: 8,
  collectionItems: 256,
};

const EXCESS: Record<keyof Budgets, [detail: string, message: string]> = {
  documentBytes: ["document_bytes", "The file is larger than # bytes."],
  tokenBytes: ["token_bytes", "This string, word or comment is longer than # bytes."],
  nestingDepth: ["nesting_depth", "Brackets or blocks are nested more than # deep. Is a brace missing?"],
  collectionItems: ["collection_items", "A block or list can hold at most # items."],
};

export function overBudget(budget: keyof Budgets, limits: Budgets, at: Place): Diagnostic {
  const [detail, message] = EXCESS[budget];
  return error(`acl.limit.${detail}`, message.replace("#", limits[budget].toLocaleString("en")), at);
}
