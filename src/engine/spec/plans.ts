import { type Config, configToEdit, configuredPath, nearestConfig } from "../config/config.ts";
import { textFile } from "../files/entry.ts";
import { parentOf, relativePath } from "../files/path.ts";
import { type Plan, planBetween, refusal } from "../files/plan.ts";
import type { FileTree } from "../files/tree.ts";
import { type Diagnostic, error, isError, warning } from "../text/diagnostic.ts";
import { lineBreakOf } from "../text/lines.ts";
import type { YamlChange } from "../yaml/change.ts";
import { toData } from "../yaml/data.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { editYaml } from "../yaml/edit.ts";
import { fieldOf, nodeAt, pairsOf, stringOf, visitNodes, type YamlNode } from "../yaml/node.ts";
import { writeYaml } from "../yaml/write.ts";
import { API_KEY_PATH, parseSpec, readSpecDocument, specFormat } from "./parse.ts";
import { DENY_ALL, type EnvironmentPolicy, readPolicies } from "./policy.ts";
import { VARIABLE_FORM } from "./schema.ts";

/**
 * Replaces a pasted key with a reference to a variable, which the spec's policy then allows if it has one. The
 * default is the name in a `${NAME}` that stands there, or else one after the provider, such as `OPENAI_API_KEY`.
 */
export function planKeyReference(tree: FileTree, path: string, variable?: string): Plan {
  const file = tree.file(path);
  const document = file && readSpecDocument(path, file);
  if (!document?.root || fieldOf(document.root, "provider")?.kind !== "map")
    return cannot("The spec must be readable and have a provider first.", path);
  const name = variable ?? usualVariable(document.root);
  if (!VARIABLE_FORM.pattern.test(name)) return cannot(`That must be ${VARIABLE_FORM.expected}.`, path);

  const fixed = tree.withText(path, editYaml(document, [{ op: "set", path: API_KEY_PATH, value: { env: name } }]).text);
  const config = nearestConfig(tree, parentOf(path));
  const policy = readPolicies(config).policies.get(path);
  if (!config || !policy || policy.secret_names.includes(name)) return planBetween(tree, fixed);
  const allow: YamlChange = { op: "insert", path: ["specs", listedAs(config, path), "secret_names"], value: name };
  return planBetween(tree, withChanges(fixed, config, [allow]));
}

function usualVariable(root: YamlNode): string {
  const meant = /^\$\{([A-Za-z_]\w*)\}$/.exec(stringOf(nodeAt(root, API_KEY_PATH)) ?? "")?.[1];
  const words =
    stringOf(nodeAt(root, ["provider", "name"]))
      ?.toUpperCase()
      .match(/[A-Z][A-Z\d]*/g) ?? [];
  return meant ?? [...words, "API_KEY"].join("_");
}

/** Where `planConversion` puts the spec. */
export function convertedPath(path: string): string {
  return path.replace(/\.[^./]*$/, specFormat(path) === "json" ? ".yaml" : ".json");
}

/** Replaces a YAML spec with the same in JSON, or the reverse. Its policy follows it. */
export function planConversion(tree: FileTree, path: string): Plan {
  const file = tree.file(path);
  const { parsed, diagnostics } = parseSpec(path, file);
  if (!file || !parsed) return refusal(...diagnostics.filter(isError));
  const target = convertedPath(path);
  if (tree.entry(target)) return cannot("A file of this name is in the way. Rename or delete it first.", target);

  const text = writeYaml(toData(parsed.root), CORE_YAML, {
    json: specFormat(target) === "json",
    lineBreak: lineBreakOf(parsed.text),
  });
  const converted = tree.with(path, null).with(target, textFile(text));
  const losses = lostComments(parsed.root, parsed.text);
  const config = nearestConfig(tree, parentOf(path));
  if (!config?.document.root) return planBetween(tree, converted, losses);
  const key = listedAs(config, path);
  const follow: YamlChange[] = [
    { op: "remove", path: ["specs", listedAs(config, target)] },
    { op: "rename", path: ["specs", key], name: convertedPath(key) },
  ];
  return planBetween(tree, withChanges(converted, config, follow), losses);
}

function lostComments(root: YamlNode, text: string): Diagnostic[] {
  const scalars: YamlNode[] = [];
  visitNodes(root, (node) => node.kind === "scalar" && scalars.push(node));
  const commented = [...text.matchAll(/(?<!\S)#/g)].some(
    ({ index }) => !scalars.some(({ start, end }) => start <= index && index < end),
  );
  const message = "JSON has no comments, so those of this spec are left out.";
  return commented ? [warning("spec.comments_lost", message, { file: root.file })] : [];
}

/** Saves a spec's policy in the nearest drydock.yaml, or in a new one at the root. Only what differs is touched. */
export function planPolicy(tree: FileTree, path: string, policy: EnvironmentPolicy): Plan {
  if (![...policy.interpolation_names, ...policy.secret_names].every((name) => VARIABLE_FORM.pattern.test(name)))
    return cannot(`Each name in a policy must be ${VARIABLE_FORM.expected}.`, path);
  const config = configToEdit(tree, parentOf(path));
  const { policies, diagnostics } = readPolicies(config);
  if (config.diagnostics.length + diagnostics.length > 0) return refusal(...config.diagnostics, ...diagnostics);

  const entry = ["specs", listedAs(config, path)];
  const old = policies.get(path) ?? DENY_ALL;
  const changed = (Object.keys(DENY_ALL) as (keyof EnvironmentPolicy)[]).filter(
    (key) => policy[key].join() !== old[key].join(),
  );
  const changes: YamlChange[] = policies.has(path)
    ? changed.map((key) => ({ op: "set", path: [...entry, key], value: policy[key] }))
    : [{ op: "set", path: entry, value: new Map(changed.map((key) => [key, policy[key]])) }];
  return planBetween(tree, withChanges(tree, config, changes));
}

/** The key under `specs` that means this file, as it is spelt there or would be. */
function listedAs(config: Config, path: string): string {
  const listed = pairsOf(fieldOf(config.document.root, "specs"));
  return (
    listed.findLast(({ name }) => configuredPath(config, name) === path)?.name ??
    relativePath(parentOf(config.path), path)
  );
}

function withChanges(tree: FileTree, config: Config, changes: readonly YamlChange[]): FileTree {
  return tree.withText(config.path, editYaml(config.document, changes).text);
}

function cannot(message: string, file: string): Plan {
  return refusal(error("spec.cannot_change", message, { file }));
}
