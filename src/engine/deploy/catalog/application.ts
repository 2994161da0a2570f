import { oncePerQuestion } from "../../collections/memo.ts";
import { type Config, configFault, configSection, configuredPath } from "../../config/config.ts";
import { anything, boolean, list, map, record, required, type Schema, text } from "../../schema/schema.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { toJson } from "../../yaml/data.ts";
import { fieldOf, itemsOf, pairsOf, stringOf, stringsOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { Registry } from "../protocol/registry.ts";
import { BUILT_IN_KINDS } from "./catalog.ts";
import { type KindInfo, requiredText } from "./fields.ts";
import { jsonSchemaFlaw } from "./json-schema.ts";

export const KINDS_SCHEMA = list(
  "The kinds that your application registers beside FlowCraft's own.",
  record("One factory: of a resource, an engine or a hook.", {
    kind: requiredText("Its kind; for a hook, hook.prepare, hook.observe, hook.referee or hook.commit."),
    impl: text("Its impl; for a hook, its type."),
    deps: list(
      "The deps that it takes.",
      record("One dep.", {
        name: required(text("Its key under deps.")),
        type: required(text("What it must be bound to, such as event.Bus.")),
        required: boolean("Whether it must be bound.", { default: false }),
        many: boolean("Also takes keys of the form name.suffix.", { default: false }),
      }),
    ),
    items: list("What resource/item refs may name.", text()),
    settings: anything("A JSON Schema for its expanded settings."),
  }),
);

export const EMBED_SCHEMA = text("The folder that {embed: …} reads, from this file's folder.", { role: "folder" });

export const SCHEMES_SCHEMA = map(
  "Your application's reference schemes. One may replace a built-in scheme.",
  map("What ${scheme:path} gives for each path.", text()),
);

/** What drydock.yaml says about the application that loads a deployment. */
export interface Application {
  /** The built-in kinds, then the declared ones. */
  readonly catalog: readonly KindInfo[];
  readonly embedFolder: string | undefined;
  readonly schemes: ReadonlyMap<string, ReadonlyMap<string, string>>;
  readonly diagnostics: readonly Diagnostic[];
}

export function readApplication(config: Config | undefined): Application {
  return oncePerQuestion(config?.document ?? BUILT_IN_KINDS, "application", () => applicationOf(config));
}

function applicationOf(config: Config | undefined): Application {
  let diagnostics = [...(config?.diagnostics ?? [])];
  const section = (key: string, schema: Schema): YamlNode | undefined => {
    const found = configSection(config, key, schema);
    diagnostics = diagnostics.concat(found.diagnostics);
    return found.node;
  };
  const embed = stringOf(section("embed", EMBED_SCHEMA));
  const schemes = pairsOf(section("schemes", SCHEMES_SCHEMA)).map(
    ({ name, value }) => [name, new Map(pairsOf(value).map((path) => [path.name, stringOf(path.value)!]))] as const,
  );

  const catalog = [...BUILT_IN_KINDS];
  const taken = new Registry(catalog.map(asFactory));
  for (const node of itemsOf(section("kinds", KINDS_SCHEMA))) {
    const kind = declaredKind(node);
    const refusal = taken.refusal(kind);
    const flaw = kind.jsonSchema === undefined ? undefined : jsonSchemaFlaw(kind.jsonSchema);
    if (refusal) diagnostics.push(configFault(refusal, node));
    else {
      if (flaw)
        diagnostics.push(configFault(`settings is not a usable JSON Schema: ${flaw}`, fieldOf(node, "settings")));
      taken.register(asFactory(kind));
      catalog.push(flaw ? { ...kind, jsonSchema: undefined } : kind);
    }
  }
  const embedFolder = config && embed !== undefined ? configuredPath(config, embed) : undefined;
  return { catalog, embedFolder, schemes: new Map(schemes), diagnostics };
}

function asFactory(kind: KindInfo) {
  return { ...kind, create: () => ({}) };
}

function declaredKind(node: YamlNode): KindInfo {
  const settings = fieldOf(node, "settings");
  return {
    kind: stringOf(fieldOf(node, "kind"))!,
    impl: stringOf(fieldOf(node, "impl")) ?? "",
    doc: "Declared in drydock.yaml.",
    deps: itemsOf(fieldOf(node, "deps")).map((dep) => ({
      name: stringOf(fieldOf(dep, "name"))!,
      type: stringOf(fieldOf(dep, "type"))!,
      required: valueOf(fieldOf(dep, "required")) === true,
      many: valueOf(fieldOf(dep, "many")) === true,
    })),
    items: stringsOf(fieldOf(node, "items")),
    jsonSchema: settings && toJson(settings),
  };
}
