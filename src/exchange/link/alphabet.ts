import { strFromU8, strToU8 } from "fflate";

// Base64 in letters and digits alone. Chats read `_` as emphasis, and drop a `-` at the end of a link.

const ESCAPES: Readonly<Record<string, string>> = { "+": "Za", "/": "Zb", Z: "Zc", "=": "" };
const MEANINGS: Readonly<Record<string, string>> = { Za: "+", Zb: "/", Zc: "Z" };

export function toLetters(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replace(/[+/Z=]/g, (character) => ESCAPES[character]!);
}

export function fromLetters(letters: string): Uint8Array | undefined {
  try {
    return strToU8(atob(letters.replace(/Z.?/g, (escape) => MEANINGS[escape] ?? "!")), true);
  } catch {
    return undefined;
  }
}
