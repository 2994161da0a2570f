import { type Diagnostic, error } from "../../text/diagnostic.ts";
import { closestName } from "../../text/suggest.ts";
import { textForm } from "../../yaml/dialects/pyyaml.ts";
import { type ScalarValue, valueOf } from "../../yaml/node.ts";
import type { Condition, Option } from "./recipe.ts";

export const REDACTED_ANSWER = "<redacted>";

export type OptionValue = string | boolean | null;
export type OptionValues = ReadonlyMap<string, OptionValue>;

/** By option id. `""` and `false` are answers; null takes an earlier answer back, so that the default applies. */
export type Answers = OptionValues;

export interface OptionError {
  readonly option: string;
  readonly diagnostic: Diagnostic;
}

/** Nothing if the option does not accept the value. */
export function normaliseAnswer({ type, choices }: Option, value: ScalarValue): OptionValue | undefined {
  if (value === null) return null;
  const text = textForm(value);
  if (type === "choice") return choices.some((choice) => choice.value === text) ? text : undefined;
  if (type !== "bool") return text;
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  const word = value.trim().toLowerCase();
  return /^(true|yes|y|1|on)$/.test(word) || (/^(false|no|n|0|off)$/.test(word) ? false : undefined);
}

/** Whether some answer, or none, gives the option exactly this value. */
export function canEqual(option: Option, value: ScalarValue | undefined): boolean {
  if (value === null) return option.default === null && !option.required;
  return value !== undefined && !(option.required && value === "") && normaliseAnswer(option, value) === value;
}

/** Every declared option gets a value; one that is in error gets null. No message repeats an answer. */
export function resolveOptions(
  options: readonly Option[],
  answers: Answers,
): { values: OptionValues; errors: OptionError[] } {
  const values = new Map<string, OptionValue>();
  const errors: OptionError[] = [];
  for (const option of options) {
    const { id, node } = option;
    const value = normaliseAnswer(option, answers.get(id) ?? option.default);
    values.set(id, value ?? null);
    if (value === undefined) {
      const diagnostic = error("package.bad-answer", `The option "${id}" must be ${expected(option)}.`, node);
      errors.push({ option: id, diagnostic });
    } else if (option.required && (value === null || value === "")) {
      const diagnostic = error("package.missing-answer", `The option "${id}" is required. Give it a value.`, node);
      errors.push({ option: id, diagnostic });
    }
  }
  for (const option of [...answers.keys()].filter((id) => !values.has(id))) {
    const meant = closestName(option, values.keys());
    const message = `This package has no option "${option}". ${meant ? `Did you mean "${meant}"?` : "Leave it out."}`;
    errors.push({ option, diagnostic: error("package.unknown-option", message) });
  }
  return { values, errors };
}

function expected({ type, secret, choices }: Option): string {
  if (type === "bool") return "true or false";
  return secret ? "one of its choices" : `one of ${choices.map(({ value }) => `"${value}"`).join(", ")}`;
}

/** The values as packages.yaml holds them. */
export function redact(options: readonly Option[], values: OptionValues): Record<string, OptionValue> {
  return Object.fromEntries(
    options.map(({ id, secret }) => {
      const value = values.get(id) ?? null;
      return [id, secret && value !== null && value !== "" ? REDACTED_ANSWER : value];
    }),
  );
}

/** The entries of a condition that do not hold. */
export function unmet(condition: Condition, values: OptionValues): Condition {
  return condition.filter(({ name, value }) => valueOf(value) !== values.get(name));
}

/** Such as `mode is "summary" and loud is true`. A secret's value is left out. */
export function describeCondition(condition: Condition, options: readonly Option[]): string {
  const describe = ({ name, value: node }: Condition[number]): string => {
    const value = valueOf(node);
    if (options.some(({ id, secret }) => secret && id === name) && value) return `${name} is ${REDACTED_ANSWER}`;
    if (value === undefined) return `${name} is a ${node.kind}`;
    return `${name} is ${typeof value === "string" ? JSON.stringify(value) : String(value)}`;
  };
  return condition.map(describe).join(" and ");
}
