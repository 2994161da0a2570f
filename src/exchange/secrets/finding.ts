import type { Span } from "../../engine/text/span.ts";
import type { NodePath } from "../../engine/yaml/node.ts";

export type SecretReason =
  | "secret-answer"
  | "unlocated-answer"
  | "secret-field"
  | "secret-default"
  | "secret-key"
  | "url-credentials"
  | "private-key"
  | "env-file"
  | "file-store"
  | "git-history"
  | "unchecked";

/** A stretch of a text that holds a secret. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  /** A `value` needs `""` in its stead; `text` just goes; `userinfo` takes the `@` after it along. */
  readonly form: "value" | "text" | "userinfo";
}

export interface Hit extends Stretch {
  readonly reason: SecretReason;
}

/** Where a secret is, and never what it is. */
export interface SecretFinding {
  readonly file: string;
  readonly reason: SecretReason;
  /** Absent if the whole file or folder is left out. */
  readonly span?: Stretch & { readonly line: number };
}

export interface SecretPlace {
  readonly file: string;
  /** Without one, every text value of the file. */
  readonly path?: NodePath;
}

/** What only the formats can tell. Paths are from the root of the tree. */
export interface SecretKnowledge {
  /** Where secret answers were rendered, or may have been. */
  readonly places?: readonly SecretPlace[];
  /** The literals in fields of type `secret`, in the texts as they are now. */
  readonly literals?: readonly Span[];
  /** Whether a key that sounds secret, such as `output_key`, is not. In broken text the path is that key alone. */
  readonly isPlain?: (file: string, path: NodePath) => boolean;
  /** The bases of `file` stores. */
  readonly storeFolders?: readonly string[];
}

export function because(reason: SecretReason, stretches: readonly Stretch[]): Hit[] {
  return stretches.map((stretch) => ({ ...stretch, reason }));
}
