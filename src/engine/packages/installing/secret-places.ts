import type { NodePath } from "../../yaml/node.ts";
import { type OptionValues, redact, REDACTED_ANSWER } from "../recipes/options.ts";
import { leavesOf, referencesIn } from "../recipes/overlay.ts";
import type { Option } from "../recipes/recipe.ts";
import { configFileOf, type Prepared } from "./prepare.ts";

/** A value of an installed file that holds a secret answer. Never the answer itself. */
export interface SecretPlace {
  readonly file: string;
  readonly path: NodePath;
  readonly packageId: string;
  /** Absent if the recipe is not at hand, and the value is only suspected. */
  readonly option?: string;
  /** The recipe's text for the value, such as `Bearer ${options.token}`, by which the answer is read back. */
  readonly template?: string;
}

/** The ids of the secret options that have a value. */
export function givenSecrets(options: readonly Option[], values: OptionValues): Set<string> {
  const redacted = redact(options, values);
  return new Set(options.filter(({ id, secret }) => secret && redacted[id] === REDACTED_ANSWER).map(({ id }) => id));
}

export function placesIn(
  { kind, to, config }: Pick<Prepared, "kind" | "to" | "config">,
  packageId: string,
  secrets: ReadonlySet<string>,
): SecretPlace[] {
  return (config && secrets.size > 0 ? leavesOf(config) : []).flatMap(([path, { template = "" }]) =>
    referencesIn(template)
      .filter((option) => secrets.has(option))
      .map((option) => ({ file: configFileOf(kind, to), path, packageId, option, template })),
  );
}
