import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../limits.ts";
import { type Diagnostic, error } from "../text/diagnostic.ts";
import { TOO_DEEP } from "./syntax.ts";

const ADVICE: Readonly<Record<string, string>> = {
  InvalidCommentToken: "JSON has no comments.",
  InvalidSymbol: "Keys and text need double quotes.",
  PropertyNameExpected: "A key in double quotes is expected here. A comma before a closing brace is not allowed.",
  ValueExpected: "A value is expected here. A comma before a closing bracket is not allowed.",
  ColonExpected: "A colon is missing.",
  CommaExpected: "A comma is missing.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "Nothing may follow the document.",
  UnexpectedEndOfString: "This text is not closed on its line.",
  InvalidCharacter: "A control character in text must be escaped.",
  InvalidEscapeCharacter: "This backslash starts no known escape. Double it.",
};

/** The first departure from RFC 8259, if there is one. Valid JSON is then read as the YAML that it also is. */
export function findJsonError(file: string, text: string): Diagnostic | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch {
    // Its message may quote a secret, and gives the position differently in each browser.
    return locateError(file, text);
  }
}

function locateError(file: string, text: string): Diagnostic {
  let found: Diagnostic | undefined;
  let depth = 0;
  const open = (start: number): void => {
    if (++depth <= LIMITS.nesting) return;
    found ??= error("yaml.too-deep", `${TOO_DEEP} ${LIMITS.nesting} deep.`, { file, start, end: start + 1 });
    throw new RangeError("The visitor recurses, so it must be stopped.");
  };
  const close = (): number => depth--;
  try {
    visit(
      text,
      {
        onObjectBegin: open,
        onArrayBegin: open,
        onObjectEnd: close,
        onArrayEnd: close,
        onError(code, start, length) {
          const advice = ADVICE[printParseErrorCode(code)] ?? "This value is malformed.";
          found ??= error("json.syntax", `Invalid JSON. ${advice}`, { file, start, end: start + length });
        },
      },
      { disallowComments: true },
    );
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
  }
  return found ?? error("json.syntax", "Invalid JSON.", { file });
}
