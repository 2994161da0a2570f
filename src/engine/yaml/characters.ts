import { type Event, EVENT_ID, SCALAR_STYLE } from "js-yaml";
import { type Diagnostic, error } from "../text/diagnostic.ts";
import type { Dialect } from "./dialect.ts";

export function findForbiddenCharacter(file: string, text: string, dialect: Dialect): Diagnostic | undefined {
  const start = text.search(dialect.forbiddenCharacter);
  if (start < 0) return undefined;
  const code = text.charCodeAt(start).toString(16).toUpperCase().padStart(4, "0");
  const advice =
    code === "0000" ? "The file may be UTF-16: save it as UTF-8." : "Remove it, or escape it in double quotes.";
  return error("yaml.character", `The character U+${code} is not allowed in YAML. ${advice}`, {
    file,
    start,
    end: start + 1,
  });
}

/** Tabs outside quotes, block scalars and comments, which PyYAML does not take for white space. */
export function findSeparatingTabs(file: string, text: string, events: readonly Event[]): Diagnostic[] {
  if (!text.includes("\t")) return [];
  let bare = "";
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.style === SCALAR_STYLE.PLAIN) continue;
    bare += text.slice(bare.length, event.valueStart) + "x".repeat(event.valueEnd - event.valueStart);
    if (event.style >= SCALAR_STYLE.LITERAL_BLOCK && event.valueEnd > event.valueStart) bare = `${bare.slice(0, -1)}\n`;
  }
  bare += text.slice(bare.length);
  return [...bare.matchAll(/(?<!\S)#[^\r\n]*|\t+/g)]
    .filter(([match]) => match.startsWith("\t"))
    .map(({ index: start }) =>
      error("yaml.tab", "Demiurge allows a tab only inside quotes, comments and block text. Use spaces.", {
        file,
        start,
        end: start + 1,
      }),
    );
}
