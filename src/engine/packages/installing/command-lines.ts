import { repeats } from "../../collections/group.ts";
import { nameOf, parentOf } from "../../files/path.ts";
import type { PackageListing } from "../recipes/listing.ts";
import { splitRef } from "../recipes/repository.ts";
import type { InstallRequest } from "./install.ts";

export interface CommandLines {
  readonly drydock: string;
  readonly demiurge: string;
  /** The shell variables that stand for secret answers. */
  readonly variables: readonly { readonly option: string; readonly name: string }[];
}

/** For a POSIX shell. */
function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** The calls that do the same install from the workspace's folder. Secret answers are left as variables. */
export function installCommands(
  { ref, options = [] }: PackageListing,
  { repositories, core, answers }: Pick<InstallRequest, "repositories" | "core" | "answers">,
): CommandLines {
  const answered = options.filter(({ id }) => (answers.get(id) ?? null) !== null);
  const { alias = "", id: packageId } = splitRef(ref);
  const named = answered
    .filter(({ id, secret }) => secret && answers.get(id) !== "")
    .map(({ id }) => ({
      option: id,
      name: `${packageId}_${id}`.toUpperCase().replace(/\W/g, "_").replace(/^\d/, "_$&"),
    }));
  const clashing = new Set(repeats(named, ({ name }) => name));
  const variables = named.map((each, index) =>
    clashing.has(each) ? { ...each, name: `${each.name}_${index + 1}` } : each,
  );
  const flags = answered.map(({ id }) => {
    const variable = variables.find(({ option }) => option === id);
    return `--option ${variable ? `${quote(`${id}=`)}"$${variable.name}"` : quote(`${id}=${answers.get(id)}`)}`;
  });
  const flag = (name: string, value: string): string => `--${name}${value.startsWith("-") ? "=" : " "}${quote(value)}`;
  const places = [flag("repo", `${alias}=${repositories.get(alias) || "."}`), flag("agents", parentOf(core) || ".")];
  const call = (program: string, more: readonly string[]): string =>
    [program, "package install", quote(ref), ...more, flag("core", nameOf(core)), ...flags].join(" ");
  return { drydock: call("drydock", places), demiurge: call("demiurge", []), variables };
}
