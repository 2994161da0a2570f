export type FailureCode =
  | "import.too-large"
  | "import.too-many-files"
  | "import.too-deep"
  | "import.unsafe-path"
  | "import.unreadable"
  | "zip.damaged"
  | "zip.unsupported"
  | "link.damaged"
  | "link.newer"
  | "link.too-large";

/** Why files could not come in or go out. Nothing has changed. */
export interface Failure {
  readonly ok: false;
  readonly code: FailureCode;
  readonly message: string;
}

export function failure(code: FailureCode, message: string): Failure {
  return { ok: false, code, message };
}

const MAX_QUOTED_LENGTH = 120;

/** A path from outside, cut to a length that a message can hold. */
export function quoted(path: string): string {
  return JSON.stringify(path.length > MAX_QUOTED_LENGTH ? `${path.slice(0, MAX_QUOTED_LENGTH)}…` : path);
}
