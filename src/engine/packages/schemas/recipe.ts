import { badValue, type Fault } from "../../schema/check.ts";
import {
  anything,
  boolean,
  choice,
  either,
  list,
  map,
  record,
  required,
  text,
  type TextSchema,
} from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import { pairsOf, type YamlNode } from "../../yaml/node.ts";
import { GROUPS, KINDS } from "../kinds.ts";
import { SCHEMA_VERSION } from "./version.ts";

export const OPTION_TYPES = ["string", "bool", "choice", "path", "secret"] as const;

const id = (doc: string, role?: string): TextSchema => text(doc, { required: true, notBlank: true, role });

function rejecting(...removed: readonly string[]): (node: YamlNode) => Fault[] {
  return (node) =>
    pairsOf(node)
      .filter(({ name }) => removed.includes(name))
      .map(({ name, key }) => error("removed-field", `Demiurge no longer accepts "${name}" here. Remove it.`, key));
}

const OPTION_TYPE = choice("What sort of answer the option takes.", OPTION_TYPES, { default: "string" });
const KIND = required(choice("What the component is. Also the repository folder that holds its source.", KINDS));

/** Demiurge trims these before it compares them with their choices. */
export const TRIMMED_CHOICES: readonly TextSchema[] = [OPTION_TYPE, KIND];

const CHOICE = either(
  "An allowed answer, alone or with a description.",
  text(undefined, { notBlank: true }),
  record(undefined, { value: id("The answer."), description: text("What picking it means.") }, { open: true }),
);

const OPTION = record(
  "A question that is asked when the package is installed.",
  {
    id: id("The name that conditions and ${options.NAME} use."),
    type: OPTION_TYPE,
    prompt: text("The field's label. The id if left out."),
    description: text("Help shown with the field."),
    default: anything("The value when the question is left unanswered.", {
      rule: (node, name) =>
        node.kind === "scalar" ? undefined : error("wrong-type", `${name} must be a single value.`, node),
    }),
    required: boolean("Refuse to install while the value is missing or empty.", { default: false }),
    choices: list("The answers that a choice allows.", CHOICE),
    secret: boolean("Keep the answer out of packages.yaml. Always so for the type secret.", { default: false }),
  },
  { open: true },
);

const WHEN = map("Applies only if each of these options has exactly this value.", anything(), {
  key: text("An option of this recipe.", { role: "option" }),
  rule: (node, name) =>
    pairsOf(node)
      .filter(({ key }) => typeof key.value !== "string")
      .map((pair) => badValue(`The key ${pair.name} of ${name} must be text. Put it in quotes.`, pair.key)),
});

const OVERLAY = map(
  "Merged onto the source's config.yaml or manifest. Values may hold ${options.NAME}.",
  anything(undefined, { role: "template" }),
  { role: "overlay" },
);

const PIPELINE = record("Where the slot runs: a group, and one of append, before and after.", {
  group: required(choice("Serial slots run one by one, parallel ones together.", GROUPS)),
  append: boolean("Put the slot last in its group."),
  before: text("Put the slot just ahead of this one.", { role: "slot" }),
  after: text("Put the slot just behind this one.", { role: "slot" }),
});

const COMPONENT = record(
  "One folder or manifest to install.",
  {
    id: id("The component's name within this recipe."),
    kind: KIND,
    source: id("Its folder or file, below the repository's folder for this kind.", "source"),
    target: text("Where it goes, from the core's folder. By default, the kind's folder and the source's name."),
    target_core_id: text("The id of the child core. The component's id if left out.", { notBlank: true }),
    pipeline: PIPELINE,
    config: OVERLAY,
    when: WHEN,
    config_when: list(
      "Further overlays, each merged in turn if its condition holds.",
      record("An overlay and its condition.", { when: WHEN, config: required(OVERLAY) }, { open: true }),
    ),
  },
  { open: true, rule: rejecting("metadata", "phase") },
);

export const RECIPE_SCHEMA = record(
  "A package: what to install into a core, and what to ask first.",
  {
    schema_version: SCHEMA_VERSION,
    id: id("The package's name in commands. No other recipe of the repository may have it."),
    name: text("The title in the catalog. The id if left out."),
    summary: text("One sentence for the catalog."),
    tags: list("Words to filter the catalog by.", text()),
    manual_dependencies: list("What the user must set up by hand. Each is a warning on installing.", text()),
    options: list("The questions to ask.", OPTION),
    capabilities: list("What the package may do, for the user to review.", text()),
    components: required(list("The parts to install.", COMPONENT)),
  },
  { open: true, rule: rejecting("slots", "tools", "files", "config_defaults", "metadata") },
);

export const REPOSITORY_SCHEMA = record(
  "A folder of recipes and the sources that they install.",
  {
    schema_version: SCHEMA_VERSION,
    id: id("The repository's own name, which is recorded with each install."),
    name: text("Its title."),
    summary: text("One sentence on what it offers."),
  },
  { open: true },
);
