/** Stands for a key, or for a variable's name that may be a pasted one. */
export const REDACTED = "[REDACTED]";

const SECRET_PART = /key|apikey|token|secret|passw(or)?d|passphrase|credentials?|authorization|cookie/;
const SECRET_WORD = new RegExp(`^(${SECRET_PART.source})$`);

/** In code and prose, `key` and `token` mean many things; after one of these words they mean a secret. */
const QUALIFIER = /^(api|access|secret|private|auth|bearer|bot|refresh|signing|encryption|client|app|license)$/;

/** `${env:KEY}`, `${options.key}`, `${{ secrets.KEY }}`; not one that is escaped, or that holds a fallback. */
export const REFERENCE = /(?<![\\$])\$\{(?:\{[\w. ]+\}|(?:[\p{L}\d_./ -]|:(?![-=]))+)\}/gu;

/** What may stand around a reference without being a secret. */
export const AROUND_REFERENCE = /^\s*(bearer|basic|token|bot)?[\s:/._-]*$/i;

/** The words of `api_key`, `X-Api-Key`, `apiKey` and `APIKey` alike. A number, as in `key2`, is not one. */
function wordsOf(key: string): string[] {
  return key
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

export function isSecretKey(key: string): boolean {
  // Every key of every file is asked about, and few are worth splitting into words.
  return SECRET_PART.test(key.toLowerCase()) && SECRET_WORD.test(wordsOf(key).at(-1) ?? "");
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

/** Whether text has more in it than references and the words around them. */
export function holdsLiteral(text: string): boolean {
  const parts = text.split(REFERENCE);
  return parts.length === 1 ? text.trim() !== "" : parts.some((part) => !AROUND_REFERENCE.test(part));
}
