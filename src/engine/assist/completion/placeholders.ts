import { BOARD_SCHEME } from "../../deploy/settings/references.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fieldOf, stringOf } from "../../yaml/node.ts";
import type { Spot } from "../spot.ts";
import { type Stack, storesOf } from "../stack.ts";
import { hole } from "./snippet.ts";
import { type Choice, optionsOf, policyOf } from "./values.ts";

export const SCHEMES: ReadonlyMap<string, string> = new Map([
  ["env", "The value of an environment variable."],
  ["secret", "A secret from the default store, or as store.NAME from another. It must be the whole value."],
  ["base", "A path below the deployment's folder."],
  ["home", "A path below the user's home folder."],
  [BOARD_SCHEME, "A variable of the board, read while the agent runs."],
]);

const whole = (body: string, detail?: string): Choice => ({ label: `\${${body}}`, kind: "name", detail });
const open = (start: string, doc?: string): Choice => ({
  label: `\${${start}…}`,
  kind: "value",
  doc,
  value: `\${${start}${hole()}}`,
});

/** The variables and secrets that the layers name already. */
function usedIn({ tree, layers }: Stack): string[] {
  const texts = layers.map(({ file }) => tree.text(file) ?? "");
  return texts.flatMap((text) => text.match(/(?<=\$\{)(env|secret):[\w.-]+(?=\})/g) ?? []);
}

/** The `${…}` that could be written at a spot. Only names are offered, never values. */
export function placeholdersAt({ visit }: Workspace, { reading, references, schema }: Spot): Choice[] {
  const scheme = (name: string): Choice => open(`${name}:`, SCHEMES.get(name));
  if (references === "graph") return [scheme(BOARD_SCHEME)];
  if (references === "options")
    return [...optionsOf(reading)].map(([id, node]) => whole(`options.${id}`, stringOf(fieldOf(node, "prompt"))));
  if (references === undefined)
    return schema?.role === "template" ? (policyOf(reading)?.interpolation_names ?? []).map((name) => whole(name)) : [];

  const stack = reading.stack!;
  const known = [...new Set([...usedIn(stack), ...[...visit.environment.keys()].map((name) => `env:${name}`)])];
  if (references === "runtime")
    return [scheme("env"), ...known.filter((body) => body.startsWith("env:")).map((body) => whole(body))];
  return [
    ...[...SCHEMES.keys()].filter((name) => !stack.schemes.has(name)).map(scheme),
    ...storesOf(stack).map(({ id, resource }) => open(`secret:${id}.`, `A secret from the store ${resource.name}.`)),
    ...[...stack.schemes].flatMap(([name, paths]) => [...paths.keys()].map((path) => whole(`${name}:${path}`))),
    ...known.map((body) => whole(body)),
  ];
}
