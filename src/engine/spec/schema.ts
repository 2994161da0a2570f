import { badValue, type Fault } from "../schema/check.ts";
import { choice, integer, list, record, type Schema, text, type TextSchema } from "../schema/schema.ts";
import { error } from "../text/diagnostic.ts";
import { fieldOf, itemsOf, stringOf, valueOf, type YamlNode } from "../yaml/node.ts";

const LOADINGS = ["eager", "on_demand"] as const;
const UNLOAD_POLICIES = ["run_end", "history"] as const;
export type Loading = (typeof LOADINGS)[number];
export type UnloadPolicy = (typeof UNLOAD_POLICIES)[number];

/** A spec as written, with its placeholders. Absent values are null or empty. */
export interface AgentSpec {
  readonly version: 1;
  readonly name: string | null;
  readonly provider: {
    readonly name: string;
    readonly model: string;
    readonly base_url: string | null;
    readonly api_key: { readonly env: string } | null;
  };
  readonly system_prompt: string | null;
  readonly instructions: readonly string[];
  readonly capabilities: readonly {
    readonly id: string;
    readonly loading: Loading | null;
    readonly unload_policy: UnloadPolicy | null;
  }[];
}

export const MAX_CAPABILITIES = 256;
export const UNSUPPORTED_VERSION = "UnsupportedAgentSpecVersion";

export const ID_FORM = {
  pattern: /^[A-Za-z0-9][\w.-]*$/,
  expected: "an id: ASCII letters, digits and . _ -, starting with a letter or a digit",
};
export const VARIABLE_FORM = {
  pattern: /^[A-Za-z_]\w*$/,
  expected: "the name of a variable: ASCII letters, digits and _, not starting with a digit",
};

export const capabilityId = (doc: string): TextSchema => text(doc, { form: ID_FORM, role: "capability" });
export const variableName = (doc: string): TextSchema => text(doc, { form: VARIABLE_FORM, role: "variable" });
export const LOADING = choice("Active from the start, or only once the model asks for it.", LOADINGS);
export const UNLOAD_POLICY = choice(
  "Once loaded, it stays until the run ends, or for as long as the history shows it.",
  UNLOAD_POLICIES,
);

export const mandatory = <S extends Schema>(schema: S): S => ({ ...schema, required: true, notNull: true });

export function repeatedIds(entries: YamlNode): Fault[] {
  const seen = new Set<string>();
  return itemsOf(entries).flatMap((entry) => {
    const node = fieldOf(entry, "id");
    const id = stringOf(node);
    if (!node || id === undefined || seen.size < seen.add(id).size) return [];
    return [badValue(`The capability "${id}" is listed twice. Remove one.`, entry.alias ? entry : node)];
  });
}

function unsupportedVersion(node: YamlNode): Fault | undefined {
  const version = Number(valueOf(node));
  if (version === 1 || version < 0 || version > 255) return undefined;
  return error(UNSUPPORTED_VERSION, "This version is not supported. Write version: 1.", node);
}

export const API_KEY = record("Where the key comes from. The key itself is never written in a spec.", {
  env: mandatory(variableName("The variable that holds the key. The policy must list it in secret_names.")),
});

/** Fields of the role `template` can hold `${NAME}` if the policy enables them. */
export const SPEC_SCHEMA = record("A zigai agent spec.", {
  version: mandatory(
    integer("The version of the format, which is 1.", { min: 0, max: 255, default: 1, rule: unsupportedVersion }),
  ),
  name: text("What the agent is called.", { notEmpty: true }),
  provider: mandatory(
    record("The model that the agent talks to.", {
      name: mandatory(text("Who serves the model. Never interpolated.", { form: ID_FORM, role: "provider" })),
      model: mandatory(text("The provider's name for the model.", { notEmpty: true, role: "template" })),
      base_url: text("An http or https endpoint in place of the provider's own.", { notEmpty: true, role: "template" }),
      api_key: API_KEY,
    }),
  ),
  system_prompt: text("What the model is told first.", { role: "template" }),
  instructions: list(
    "Further things that the model is told.",
    text("One instruction.", { notEmpty: true, role: "template" }),
    {
      max: 64,
      notNull: true,
    },
  ),
  capabilities: list(
    "What the agent can use, from the application's catalog. Dependencies come along unasked.",
    record("One capability. What is set here replaces the catalog's value.", {
      id: mandatory(capabilityId("The capability's id in the catalog.")),
      loading: LOADING,
      unload_policy: UNLOAD_POLICY,
    }),
    { max: MAX_CAPABILITIES, notNull: true, rule: repeatedIds },
  ),
});
