import type { TextEdit } from "../../text/edit.ts";
import { startsEmpty, toSnippet } from "./snippet.ts";

export interface Labelled {
  readonly label: string;
  readonly kind: "field" | "value" | "name" | "file" | "folder" | "snippet";
  readonly detail?: string;
  readonly doc?: string;
}

/** Its `text` is in the editor's snippet syntax, with all its indentation. */
export interface Completion extends Labelled, TextEdit {
  /** What the text typed so far is matched against. */
  readonly filter: string;
  /** Whether to complete again where it leaves the cursor. */
  readonly again: boolean;
}

export interface Completions {
  readonly items: readonly Completion[];
  /** Whether more would fit, so that each further letter must ask again. */
  readonly incomplete: boolean;
}

/** A completion whose text is written only if it is shown. */
export interface Offer extends Labelled {
  readonly write: () => string;
}

export const NO_COMPLETIONS: Completions = { items: [], incomplete: false };

const MAX_COMPLETIONS = 200;

/** The offers as replacements of a stretch. `typed` is its part before the cursor; `lead` the part of that which no label has. */
export function completionsOf(
  offers: readonly Offer[],
  { start, end }: { readonly start: number; readonly end: number },
  typed: string,
  lead = /^["']?/.exec(typed)![0],
): Completions {
  const incomplete = offers.length > MAX_COMPLETIONS;
  const shown = incomplete ? bestMatches(offers, typed.slice(lead.length).toLowerCase()) : offers;
  const items = shown.map(({ label, kind, detail, doc, write }) => {
    const written = write();
    return {
      label,
      kind,
      detail,
      doc,
      start,
      end,
      text: toSnippet(written),
      filter: lead + label,
      again: startsEmpty(written),
    };
  });
  return { items, incomplete };
}

function bestMatches(offers: readonly Offer[], typed: string): Offer[] {
  const [starting, holding]: [Offer[], Offer[]] = [[], []];
  for (const offer of offers) {
    const index = offer.label.toLowerCase().indexOf(typed);
    if (index >= 0) (index === 0 ? starting : holding).push(offer);
  }
  return starting.concat(holding).slice(0, MAX_COMPLETIONS);
}
