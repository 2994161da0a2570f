import { tokensOf } from "./acl/tokens.ts";

/** Whether an ACL text starts with an `agent_release` block. Reads no further than that. */
export function startsAsRelease(text: string): boolean {
  let named = false;
  for (const token of tokensOf("", text)) {
    if (named) return token.kind !== "=" && token.kind !== ":";
    if (token.kind === "newline" || token.kind === "comment") continue;
    named = token.kind === "word" && token.text === "agent_release";
    if (!named) break;
  }
  return false;
}
