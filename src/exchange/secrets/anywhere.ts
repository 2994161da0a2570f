import { isSecretKey } from "../../engine/text/secret-words.ts";
import { because, type Hit, type Stretch } from "./finding.ts";
import { literalParts } from "./words.ts";

// Secrets that are known by their own shape, in any text. What may fail to match is bounded, to keep the search linear.

/** A password may hold a raw `/`, `#` or `@`; what follows `host:8080/` is a path. */
const USERINFO =
  /:(?:\\?\/){2}((?:\$\{[^\s{}]{1,200}\}|[^\s/:@"'?#]){0,500}:(?!\d+[/?#]|\$\{[^\s{}]{1,200}\}\/)[^\s@"]{1,500}(?:@[^\s/@"'?#,]{1,200}(?=@)){0,8}|[^\s/:@"'?#,]{1,2000})@/dg;
const QUERY_PARAMETER = /[?&]([\w.-]{1,100})=((?:\$\{[^\s{}]{1,200}\}|\w+|[^\s&#"'\\<>,)\]}`])+)/dg;

const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,40}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_PRIVATE_KEY_LENGTH = 16 * 1024;

export function findByShape(text: string): Hit[] {
  return [...because("url-credentials", urlCredentials(text)), ...because("private-key", privateKeyLines(text))];
}

export function looksSecret(text: string): boolean {
  return findByShape(text).length > 0;
}

/** For showing one value. */
export function maskByShape(text: string, mask: string): string {
  let [shown, copied] = ["", 0];
  for (const { start, end } of findByShape(text).sort((a, b) => a.start - b.start)) {
    if (start >= copied) shown += text.slice(copied, start) + mask;
    copied = Math.max(copied, end);
  }
  return shown + text.slice(copied);
}

/** A file that is a key, as opposed to one that has a key somewhere in it. */
export function isPrivateKeyFile(text: string): boolean {
  const opensAsKey = /^\s*(-----BEGIN |Bag Attributes)/.test(text) && text.search(PRIVATE_KEY) >= 0;
  return opensAsKey || /^(PuTTY-User-Key-File-|AGE-SECRET-KEY-1)/m.test(text);
}

function urlCredentials(text: string): Stretch[] {
  const partsOf = (match: RegExpExecArray, group: number, form: Stretch["form"]): Stretch[] => {
    const [start, end] = match.indices![group]!;
    return literalParts(text, { start, end, form });
  };
  return [
    ...[...text.matchAll(USERINFO)].flatMap((match) => (match[1] === "git" ? [] : partsOf(match, 1, "userinfo"))),
    ...[...text.matchAll(QUERY_PARAMETER)].flatMap((match) =>
      isSecretKey(match[1]!) || /(^sig|signature)$/i.test(match[1]!) ? partsOf(match, 2, "text") : [],
    ),
  ];
}

/** Only the base64 goes, so the quotes, escapes and indentation around it stay valid. */
function privateKeyLines(text: string): Stretch[] {
  const headers = [...text.matchAll(PRIVATE_KEY)];
  return headers.flatMap((header, index) => {
    const start = header.index + header[0].length;
    const rest = text.slice(start, Math.min(start + MAX_PRIVATE_KEY_LENGTH, headers[index + 1]?.index ?? Infinity));
    const footer = rest.indexOf("-----END ");
    const runs = [...(footer < 0 ? rest : rest.slice(0, footer)).matchAll(/(?<!\\)[A-Za-z\d+/][A-Za-z\d+/=]*/g)];
    const long = runs.filter(([run]) => run.length >= 16);
    // Without a footer, or without any base64, short words are just the text that follows.
    return (footer < 0 || long.length === 0 ? long : runs).map(({ index: at, 0: run }) => ({
      start: start + at,
      end: start + at + run.length,
      form: "text" as const,
    }));
  });
}
