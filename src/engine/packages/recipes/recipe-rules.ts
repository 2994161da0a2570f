import { repeats } from "../../collections/group.ts";
import { nameOf } from "../../files/path.ts";
import { type Diagnostic, error, info, warning } from "../../text/diagnostic.ts";
import { suggesting } from "../../text/suggest.ts";
import { contentSpan, fieldOf, itemsOf, pairOf, stringOf, valueOf, visitNodes } from "../../yaml/node.ts";
import { groupsOf, isPhase } from "../kinds.ts";
import { canEqual, normaliseAnswer } from "./options.ts";
import { referencesIn } from "./overlay.ts";
import type { Component, Option, Recipe } from "./recipe.ts";

/** The rules that span several fields of a recipe that fits its schema. */
export function checkRecipe(recipe: Recipe): Diagnostic[] {
  const options = new Map(recipe.options.map((option) => [option.id, option]));
  return [
    ...fileName(recipe),
    ...duplicateIds("option", recipe.options),
    ...duplicateIds("component", recipe.components),
    ...recipe.options.flatMap(optionFaults),
    ...recipe.components.flatMap((component) => [
      ...placementFaults(component),
      ...configuredCore(component),
      ...conditionFaults(component, options),
      ...undeclaredReferences(component, options),
    ]),
  ];
}

function fileName({ id, node }: Recipe): Diagnostic[] {
  if (nameOf(node.file) === `${id}.yaml`) return [];
  const message = `The package "${id}" is in ${nameOf(node.file)}. The id counts; rename the file to ${id}.yaml.`;
  return [warning("package.file-name", message, fieldOf(node, "id"))];
}

function duplicateIds(what: string, declared: readonly (Option | Component)[]): Diagnostic[] {
  return repeats(declared, ({ id }) => id).map(({ id, node }) =>
    error("package.duplicate-id", `Another ${what} has the id "${id}". Rename one.`, fieldOf(node, "id")),
  );
}

function optionFaults(option: Option): Diagnostic[] {
  const { id, type, choices, node } = option;
  const written = itemsOf(fieldOf(node, "choices"));
  const faults = repeats(choices.entries(), ([, { value }]) => value).map(([index, { value }]) => {
    const message = `The option "${id}" lists ${option.secret ? "a choice" : `"${value}"`} twice. Remove one.`;
    return error("package.duplicate-id", message, written[index]);
  });
  if (type === "choice" && choices.length === 0)
    return [error("package.missing-field", `The option "${id}" is a choice, so it needs "choices".`, node)];
  if (normaliseAnswer(option, option.default) !== undefined) return faults;
  const at = fieldOf(node, "default");
  return [
    ...faults,
    type === "choice"
      ? error("package.bad-default", `The default of the option "${id}" must be one of its choices.`, at)
      : info("package.bad-default", `The default of "${id}" is not true or false, so it must be answered.`, at),
  ];
}

function placementFaults({ id, kind, placement, node }: Component): Diagnostic[] {
  const pair = pairOf(node, "pipeline");
  const fault = (message: string, at = pair?.key ?? node): Diagnostic[] => [error("package.pipeline", message, at)];
  if (!isPhase(kind))
    return placement
      ? fault(`Only bootstrap, input and output components have a pipeline. Remove it from "${id}".`)
      : [];
  if (!placement)
    return fault(`The ${kind} component "${id}" needs a pipeline, such as {group: serial, append: true}.`);
  if (!groupsOf(kind).includes(placement.group))
    return fault(`The ${kind} pipeline has no ${placement.group} group. Use serial.`, fieldOf(pair?.value, "group"));
  const active = [valueOf(fieldOf(pair?.value, "append")), placement.before, placement.after].filter(Boolean);
  return active.length === 1 ? [] : fault(`The pipeline of "${id}" needs exactly one of append, before and after.`);
}

function configuredCore({ id, kind, overlays }: Component): Diagnostic[] {
  return (kind === "core" ? overlays : []).map(({ origin, at }) =>
    error("package.core-config", `A core cannot have ${origin}. Remove it from "${id}".`, at),
  );
}

function conditionFaults({ when, overlays }: Component, options: ReadonlyMap<string, Option>): Diagnostic[] {
  return [when, ...overlays.map((overlay) => overlay.when)].flat().flatMap(({ name, key, value }) => {
    const option = options.get(name);
    if (!option) {
      const message = `The condition names "${name}", which is not an option of this recipe.`;
      return [suggesting(error("package.undeclared-option", message, contentSpan(key)), name, options.keys())];
    }
    if (canEqual(option, valueOf(value))) return [];
    const message = `The ${option.type} option "${name}" never has this value. Conditions compare types too.`;
    return [info("package.never-matches", message, value)];
  });
}

function undeclaredReferences({ overlays }: Component, options: ReadonlyMap<string, Option>): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const { config } of overlays) {
    visitNodes(config, (node) => {
      for (const name of referencesIn(stringOf(node) ?? "").filter((each) => !options.has(each))) {
        const message = `"${name}" is not an option of this recipe, so the reference is null. Declare it in options.`;
        found.push(warning("package.undeclared-reference", message, node));
      }
    });
  }
  return found;
}
