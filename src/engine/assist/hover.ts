import { findKind } from "../deploy/catalog/catalog.ts";
import { pairName, pathOf } from "../deploy/document/document.ts";
import { NODE_CONFIGS } from "../deploy/graph/schema.ts";
import { specFor } from "../deploy/protocol/deps.ts";
import { referencesIn } from "../deploy/settings/references.ts";
import { explainValue, type Origin } from "../deploy/views/explain.ts";
import { linesOf } from "../files/entry.ts";
import type { Schema } from "../schema/schema.ts";
import { SPEC_SCHEMA } from "../spec/schema.ts";
import { isSecretKey } from "../text/secret-words.ts";
import { type Span, spanOf, touches } from "../text/span.ts";
import { withArticle } from "../text/words.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Refusal } from "../yaml/dialect.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { PYYAML } from "../yaml/dialects/pyyaml.ts";
import { fieldOf, type ScalarNode, type ScalarValue, stringOf, Timestamp } from "../yaml/node.ts";
import { SCHEMES } from "./completion/placeholders.ts";
import { optionsOf } from "./completion/values.ts";
import { cronInWords } from "./cron-words.ts";
import { type Mention, mentionsAt } from "./names/mentions.ts";
import type { Reading } from "./reading.ts";
import { keySchemaOf, type Spot, spotAt } from "./spot.ts";
import { storesOf } from "./stack.ts";

/** All of it is plain text. */
export interface Hover {
  readonly at: Span;
  readonly title: string;
  readonly lines: readonly string[];
}

/** Whether a stretch of a file holds a secret. */
export type Conceals = (at: Span) => boolean;

type Line = string | false | undefined;

const MAX_SHOWN_VALUE = 200;

export function hoverYaml(
  workspace: Workspace,
  reading: Reading,
  offset: number,
  conceals: Conceals,
): Hover | undefined {
  const spot = spotAt(reading, offset);
  const scalar = spot?.onKey ? spot.key : spot?.node;
  if (!spot || scalar?.kind !== "scalar" || !touches(scalar, reading.file, offset)) return undefined;
  const mention = mentionsAt(spot).find(({ at }) => touches(at, reading.file, offset));
  const lines = [
    spot.schema?.doc ?? (spot.onKey && keySchemaOf(spot)?.doc),
    ...(spot.onKey ? [factsOf(spot.schema), aboutKey(spot)] : aboutValue(spot)),
    mention && !mention.declares && aboutName(mention),
    ambiguityOf(reading, scalar, conceals),
    ...outcomeOf(workspace, spot, conceals),
  ].filter((line) => typeof line === "string" && line !== "") as string[];
  const title = String(spot.path.findLast((step) => typeof step === "string") ?? "");
  return lines.length === 0 ? undefined : { at: spanOf(scalar), title, lines };
}

function factsOf(schema: Schema | undefined): string {
  const facts: Line[] = [
    schema?.required && "Required.",
    schema?.type === "text" && schema.choices && `One of ${schema.choices.filter(Boolean).join(", ")}.`,
    schema?.type === "text" && schema.form && `Must be ${schema.form.expected}.`,
    schema && "min" in schema && schema.type !== "list" && schema.min !== undefined && `At least ${schema.min}.`,
    schema && "max" in schema && schema.type !== "list" && schema.max !== undefined && `At most ${schema.max}.`,
    schema?.default !== undefined && `Default: ${JSON.stringify(schema.default)}.`,
  ];
  return facts.filter(Boolean).join(" ");
}

function aboutKey(spot: Spot): Line {
  const { holder, parent, path } = spot;
  if (holder?.info && !parent?.holder) return `${pairName(holder)}: ${holder.info.doc}`;
  const dep = keySchemaOf(spot)?.role === "dep" && specFor(String(path.at(-1)), holder?.info?.deps ?? []);
  return dep && `Takes ${dep.many ? "one or more of" : "one"} ${dep.type}.${dep.required ? " Required." : ""}`;
}

function aboutValue({ schema, holder, node, references }: Spot): Line[] {
  const [role, text] = [schema?.role, stringOf(node) ?? ""];
  const schemes = references && references !== "options" ? referencesIn(text).filter(({ escaped }) => !escaped) : [];
  return [
    (role === "kind" || role === "impl") && holder?.info && `${pairName(holder)}: ${holder.info.doc}`,
    role === "node-type" && NODE_CONFIGS.get(text)?.doc,
    role === "cron" && cronInWords(text),
    ...[...new Set(schemes.map(({ scheme }) => scheme))].map(
      (name) => SCHEMES.has(name) && `${name}: ${SCHEMES.get(name)}`,
    ),
  ];
}

function aboutName({ kind, name, reading }: Mention): Line {
  if (kind === "path")
    return reading.tree.opened(name) ? `Leads to ${name || "the workspace's root"}.` : `${name} does not exist.`;
  if (kind === "option") {
    const option = optionsOf(reading).get(name);
    const [type = "string", prompt = ""] = ["type", "prompt"].map((field) => stringOf(fieldOf(option, field)));
    return option && `${name} is an option of the type ${type}. ${prompt}`.trim();
  }
  if (kind !== "resource" && kind !== "store") return undefined;
  const stack = reading.stack!;
  const resource =
    kind === "resource" ? stack.resources.get(name) : storesOf(stack).find(({ id }) => id === name)?.resource;
  return (
    resource && `${name} is ${withArticle(pairName(resource))}. ${findKind(stack.catalog, resource)?.doc ?? ""}`.trim()
  );
}

function inWords(value: ScalarValue | Refusal): string {
  if (value instanceof Refusal) return "an error";
  if (value instanceof Timestamp) return "a date";
  if (typeof value === "string") return "text";
  return value === null ? "null" : `the ${typeof value === "boolean" ? "boolean" : "number"} ${value}`;
}

/** Of unquoted text that is not read as it looks, or not by every reader. */
function ambiguityOf({ document, dialect, schema }: Reading, node: ScalarNode, conceals: Conceals): Line {
  const written = document.text.slice(node.start, node.end);
  if (node.style !== "plain" || node.alias !== undefined || written === "" || document.json) return undefined;
  const own = inWords(node.value);
  const other = [CORE_YAML, GO_YAML, PYYAML].map((each) => inWords(each.plain(written))).find((each) => each !== own);
  const isText = typeof node.value === "string";
  if ((other === undefined && (isText || String(node.value) === written)) || conceals(node)) return undefined;
  const reader =
    dialect === GO_YAML ? "FlowCraft" : dialect === PYYAML ? "Demiurge" : schema === SPEC_SCHEMA ? "zigai" : "Drydock";
  return `${reader} reads this as ${own}. ${isText ? `Some other YAML readers take it for ${other}.` : "Quote it if it is text."}`;
}

/** What layers and references make of a deployment's value. */
function outcomeOf(workspace: Workspace, spot: Spot, conceals: Conceals): Line[] {
  const { reading, node, references, path } = spot;
  const { layers, owner, file } = reading;
  const isExpanded = references !== undefined && /\$\{/.test(stringOf(node) ?? "");
  if (!layers || references === "graph" || (layers.length === 1 && !isExpanded)) return [];
  const { model } = workspace.deployment({ layers });
  const explanation = model && explainValue(model, owner ? [...pathOf(owner), "settings", ...path] : path);
  if (!explanation) return [];
  const { origins, steps, value } = explanation;
  const placeOf = ({ at }: Origin): string =>
    `${at.file}:${linesOf(workspace.tree.file(at.file)!).positionAt(at.start).line}`;
  const others = origins.filter(({ at }) => at.file !== file);
  const winner = origins.findLast(({ effect }) => effect === "sets");
  const isOverridden = winner !== undefined && winner.at.file !== file;
  const isShown =
    (isOverridden || steps.length > 0) &&
    typeof value !== "object" &&
    // `${home}` gives the value of a variable.
    !steps.some(({ scheme }) => scheme === "home") &&
    !(steps.length > 0 && isSecretKey(String(path.at(-1)))) &&
    winner !== undefined &&
    !conceals(winner.at);
  return [
    isOverridden && `The layer that wins is ${placeOf(winner)}.`,
    !isOverridden &&
      others.length > 0 &&
      `${winner ? "This wins over" : "Merged with"} ${others.map(placeOf).join(", ")}.`,
    isShown && `In the end: ${String(value).slice(0, MAX_SHOWN_VALUE)}`,
  ];
}
