import { type Diagnostic, error, warning } from "../text/diagnostic.ts";
import type { Environment, NeedUse } from "../text/need.ts";
import { describesSecret, REDACTED } from "../text/secret-words.ts";
import { type Span, spanOf } from "../text/span.ts";
import { stringOf, type YamlNode } from "../yaml/node.ts";
import type { ParsedSpec } from "./parse.ts";
import type { EnvironmentPolicy, InterpolatedField } from "./policy.ts";
import { VARIABLE_FORM } from "./schema.ts";

const ESCAPE_OR_PLACEHOLDER = /\$\$|\$\{([^}]*)(\})?/g;
/** A shorter key is a dummy, and could be part of any value by chance. */
const SHORTEST_REAL_KEY = 8;

export interface EnvironmentOptions {
  /** Without one, no variable is read, and what depends on one is not checked. */
  readonly policy: EnvironmentPolicy | undefined;
  readonly environment: Environment;
  /** With `need`, an unset variable is no fault, and its placeholder stays. Default: `error`, as in zigai. */
  readonly unsetVariables?: "error" | "need";
}

export interface Expanded {
  /** Absent if it depends on a variable that could not be read. */
  readonly value: string | undefined;
  /** Safe to show: without the key. */
  readonly shown: string;
}

/** People paste keys into `api_key.env`, so it is shown only if it looks like a variable or the policy lists it. */
export function mayBePastedKey(name: string, policy: EnvironmentPolicy | undefined): boolean {
  return !describesSecret("env", name) && !policy?.secret_names.includes(name);
}

/** The only way from a spec to the environment. */
export class EnvironmentGate {
  readonly diagnostics: Diagnostic[] = [];
  readonly needs: NeedUse[] = [];
  private readonly options: EnvironmentOptions;
  private readonly source: string;
  private readonly keyName: string | undefined;

  constructor({ spec, text }: ParsedSpec, options: EnvironmentOptions) {
    this.options = options;
    this.source = text;
    this.keyName = spec.provider.api_key?.env;
  }

  /** The name is shown only once the policy lists it: people paste keys in its place. */
  secret(node: YamlNode): string | undefined {
    const name = stringOf(node)!;
    const denial =
      "The policy does not allow the variable of api_key.env. Add it to secret_names, or pass --allow-env.";
    const value = this.read(name, true, node, denial);
    if (value === "")
      this.diagnostics.push(error("EmptySecret", `The variable ${name} is empty. Set it to the key.`, node));
    return value;
  }

  expand(field: InterpolatedField, node: YamlNode): Expanded {
    const written = stringOf(node)!;
    const { policy } = this.options;
    if (!policy) return { value: written.includes("${") ? undefined : written, shown: written };
    if (policy.interpolate.includes(field)) return this.interpolate(field, written, node);
    if (written.includes("${")) {
      const message = `Interpolation is off for ${field}, so its placeholder would be sent as written. Enable it in the policy, or pass --interpolate.`;
      this.diagnostics.push(warning("spec.literal_placeholder", message, node));
    }
    return { value: written, shown: written };
  }

  private interpolate(field: string, written: string, node: YamlNode): Expanded {
    const placeOf = this.locator(written, node);
    const pieces: Expanded[] = [];
    let copied = 0;
    for (const { 0: match, 1: name, 2: brace, index } of written.matchAll(ESCAPE_OR_PLACEHOLDER)) {
      const literal = written.slice(copied, index) + (name === undefined ? "$" : "");
      pieces.push({ value: literal, shown: literal });
      copied = index + match.length;
      if (name === undefined) continue;
      const at = placeOf(index, match.length);
      if (brace && VARIABLE_FORM.pattern.test(name)) pieces.push(this.substitute(name, at, node));
      else {
        const message = `A placeholder in ${field} is malformed. Write \${NAME}, with no default or space, or $$ for a plain $.`;
        this.diagnostics.push(error("InvalidEnvironmentInterpolation", message, at));
        pieces.push({ value: undefined, shown: match });
      }
    }
    const joined = (side: keyof Expanded): string => pieces.map((each) => each[side]).join("") + written.slice(copied);
    return {
      value: pieces.every(({ value }) => value !== undefined) ? joined("value") : undefined,
      shown: joined("shown"),
    };
  }

  private substitute(name: string, at: Span, field: Span): Expanded {
    const denial = `The policy does not allow the variable ${name}. Add it to interpolation_names, or pass --allow-env.`;
    const value = this.read(name, false, at, denial);
    if (name === this.keyName) {
      const message = "A placeholder copies the provider's key into this field. Use another variable.";
      this.diagnostics.push(warning("spec.secret_interpolated", message, field));
      return { value, shown: REDACTED };
    }
    return { value, shown: value === undefined ? `\${${name}}` : this.withoutKey(value) };
  }

  /** Another variable may hold the key too. */
  private withoutKey(value: string): string {
    const { policy, environment } = this.options;
    const key = this.keyName && policy?.secret_names.includes(this.keyName) ? environment.get(this.keyName) : undefined;
    return key && key.length >= SHORTEST_REAL_KEY ? value.replaceAll(key, REDACTED) : value;
  }

  private read(name: string, secret: boolean, at: Span, denial: string): string | undefined {
    const { policy, environment, unsetVariables } = this.options;
    const shown = secret && mayBePastedKey(name, policy) ? REDACTED : name;
    this.needs.push({ from: "env", name: shown, secret, optional: false, at: spanOf(at) });
    if (!policy) return undefined;
    if (!(secret ? policy.secret_names : policy.interpolation_names).includes(name)) {
      this.diagnostics.push(error("EnvironmentVariableNotAllowed", denial, at));
      return undefined;
    }
    if (!environment.has(name) && unsetVariables !== "need")
      this.diagnostics.push(error("MissingEnvironmentVariable", `The variable ${name} is not set.`, at));
    return environment.get(name);
  }

  /** From an offset in the value to its place in the source. The whole value, if escapes or an alias hide it. */
  private locator(written: string, node: YamlNode): (index: number, length: number) => Span {
    const openings = (text: string): number[] => [...text.matchAll(/\$\{/g)].map(({ index }) => index);
    const [inValue, inSource] = [openings(written), openings(this.source.slice(node.start, node.end))];
    if (inValue.length !== inSource.length) return () => node;
    const starts = new Map(inValue.map((index, rank) => [index, node.start + inSource[rank]!]));
    return (index, length) => {
      const start = starts.get(index)!;
      return { file: node.file, start, end: Math.min(start + length, node.end) };
    };
  }
}
