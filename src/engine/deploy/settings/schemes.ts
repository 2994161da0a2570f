import { joinPath } from "../../files/path.ts";
import type { Environment } from "../../text/need.ts";
import type { Secret } from "../protocol/secret.ts";

/** What a reference stands for. With no text, secret or fault, it is not known yet. */
export interface Resolution {
  readonly text?: string;
  readonly secret?: Secret;
  /** The variable that the text comes from, so that it can be masked and listed as a need. */
  readonly variable?: string;
  readonly fault?: { readonly code: string; readonly message: string };
}

/** Resolves the `path` of `${scheme:path}`. */
export type Scheme = (path: string) => Resolution;

/** The machine that a deployment is assembled for. */
export interface Machine {
  /** HOME is read from here too. */
  readonly environment: Environment;
  /** With `need`, an unset variable is no fault, and its value is not known. Default: `error`. */
  readonly unsetVariables?: "error" | "need";
  /** The absolute folder that `${base}` gives. */
  readonly baseFolder: string;
}

export function refusal(code: string, message: string): Resolution {
  return { fault: { code, message } };
}

function unset({ unsetVariables }: Machine, variable: string): Resolution {
  if (unsetVariables === "need") return {};
  return refusal(
    "deploy.unset-variable",
    `The environment variable "${variable}" is not set. Set it, or write the value.`,
  );
}

export function envScheme(machine: Machine): Scheme {
  return (variable) => {
    if (variable === "") return refusal("deploy.bad-reference", "${env:} names no variable. Write ${env:NAME}.");
    const text = machine.environment.get(variable);
    return text === undefined ? { ...unset(machine, variable), variable } : { text, variable };
  };
}

export function baseScheme({ baseFolder }: Machine): Scheme {
  return (path) => ({ text: below(baseFolder, path) });
}

export function homeScheme(machine: Machine): Scheme {
  const home = machine.environment.get("HOME");
  return (path) => (home ? { text: below(home, path) } : unset(machine, "HOME"));
}

/** A scheme that knows only the paths of a table. */
export function tableScheme(name: string, texts: ReadonlyMap<string, string>): Scheme {
  return (path) =>
    texts.has(path)
      ? { text: texts.get(path) }
      : refusal(
          "deploy.unknown-path",
          `The scheme "${name}" has no path "${path}". List it under schemes in drydock.yaml.`,
        );
}

/** Go's `filepath.Join`: above the root is the root. */
function below(folder: string, path: string): string {
  if (path === "") return folder;
  const joined = joinPath(folder, path);
  if (!folder.startsWith("/")) return joined || ".";
  return `/${joined.replace(/^(\.\.(\/|$))+/, "")}`;
}
