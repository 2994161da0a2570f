import type { Stretch } from "./finding.ts";

const SECRET_WORD = /^(key|apikey|token|secret|passw(or)?d|passphrase|credentials?|authorization|cookie)$/;

/** In code and prose, `key` and `token` mean many things; after one of these words they mean a secret. */
const QUALIFIER = /^(api|access|secret|private|auth|bearer|bot|refresh|signing|encryption|client|app|license)$/;

/** `${env:KEY}`, `${options.key}`, `${{ secrets.KEY }}`; not one that is escaped, or that holds a fallback. */
const REFERENCE = /(?<![\\$])\$\{(?:\{[\w. ]+\}|(?:[\p{L}\d_./ -]|:(?![-=]))+)\}/gu;

/** What may stand around a reference without being a secret. */
const AROUND_REFERENCE = /^\s*(bearer|basic|token|bot)?[\s:/._-]*$/i;

/** The words of `api_key`, `X-Api-Key`, `apiKey` and `APIKey` alike. A number, as in `key2`, is not one. */
function wordsOf(key: string): string[] {
  return key
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

export function isSecretKey(key: string): boolean {
  return SECRET_WORD.test(wordsOf(key).at(-1) ?? "");
}

export function isSurelySecretKey(key: string): boolean {
  const [last = "", before = ""] = wordsOf(key).reverse();
  return last === "key" || last === "token" ? QUALIFIER.test(before) : SECRET_WORD.test(last);
}

/** Unquoted text that any dialect reads as a switch, as nothing, or as a count rather than a code. */
export function isHarmlessWord(key: string, word: string): boolean {
  return (
    /^(true|false|yes|no|on|off|null|none|~|)$/i.test(word) || (/^-?\d{1,5}$/.test(word) && !isSurelySecretKey(key))
  );
}

/** Below a secret key, an entry that describes the secret or names its variable. Keys get pasted into `env` too. */
export function describesSecret(key: string, text: string): boolean {
  if (/(^|_)env$/.test(key)) return /^[A-Z_][A-Z\d_]*$/.test(text) && !/(?=[A-Z]*\d)[A-Z\d]{16}/.test(text);
  return /^(type|title|description|\$ref)$/.test(key);
}

/** A map with one of these is a resource or an agent that happens to have a name like `token`. */
export function declaresThing(key: string): boolean {
  return /^(kind|impl|card|engine)$/.test(key);
}

/** What is to be blanked of a stretch: all of it, or only what stands between its references. */
export function literalParts(text: string, stretch: Stretch): Stretch[] {
  const written = text.slice(stretch.start, stretch.end);
  if (written.trim() === "" || written === "<redacted>") return [];
  const references = [...written.matchAll(REFERENCE)];
  if (references.length === 0) return [stretch];
  const starts = [0, ...references.map((match) => match.index + match[0].length)];
  return starts.flatMap((start, index): Stretch[] => {
    const part = written.slice(start, references[index]?.index);
    if (AROUND_REFERENCE.test(part)) return [];
    // Line breaks and indentation stay, so that a value of several lines keeps its shape.
    return [...part.matchAll(/\S(?:.*\S)?/g)].map(({ index: at, 0: line }) => ({
      start: stretch.start + start + at,
      end: stretch.start + start + at + line.length,
      form: "text",
    }));
  });
}

export function shifted<Part extends Stretch>(stretches: readonly Part[], by: number): Part[] {
  return stretches.map((stretch) => ({ ...stretch, start: stretch.start + by, end: stretch.end + by }));
}
