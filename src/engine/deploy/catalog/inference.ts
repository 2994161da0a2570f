import { badValue, type Fault } from "../../schema/check.ts";
import { anything, choice, list, map, number, record, required, text } from "../../schema/schema.ts";
import { error } from "../../text/diagnostic.ts";
import { fieldOf, isNull, itemsOf, nodeAt, pairOf, type YamlNode } from "../../yaml/node.ts";
import { isOpaque, knownText, shownText } from "../settings/expanded.ts";
import {
  builtIn,
  closed,
  IGNORED_SETTINGS,
  type KindInfo,
  needs,
  needsMany,
  open,
  repeats,
  requiredText,
  texts,
} from "./fields.ts";

const PROVIDERS = {
  openai: "OpenAI, or any service with the same API",
  anthropic: "Anthropic",
  azure: "Azure OpenAI",
  bytedance: "ByteDance",
  deepseek: "DeepSeek",
  kimi: "Kimi",
  minimax: "MiniMax",
  qwen: "Qwen",
};

function provider(impl: string, service: string): KindInfo {
  const secretNames = impl === "bytedance" ? ["api_key", "speech_api_key", "access_key", "secret_key"] : ["api_key"];
  const secret = text("A credential: best ${secret:NAME} or ${env:NAME}.", { secret: true });
  return builtIn(
    `inference.Provider/${impl}`,
    `Reaches the models of ${service}.`,
    closed({
      id: text("The name by which routers and nodes choose this provider."),
      spec: open("The driver's own options. They differ by version, and are not checked.", {
        api: anything("Which API to speak, such as responses or chat."),
        base_url: anything("The service's address, in older versions."),
        endpoint: anything("The service's address, routing, headers and timeout."),
        auth: anything("How the key is sent."),
        wire: anything("Details of requests and responses."),
        models: anything("The models on offer, and what each can do."),
      }),
      profiles: list(
        "Sets of credentials.",
        open("One set of credentials, and what it is for.", {
          id: text("The name by which a model chooses this profile."),
          operations: texts("What it may be used for: generate, embed, transcription, realtime."),
          spec: open("The driver's options for this profile."),
          secrets: map("The credentials by name.", secret, { key: choice("A credential's name.", secretNames) }),
        }),
      ),
    }),
  );
}

const OPERATIONS = { generate: "generating", embed: "embedding", transcription: "transcribing" };

const score = (doc: string) => number(doc, { min: 0, max: 1 });

const target = record("One model of the pool.", {
  model: required(
    record("Which model.", {
      id: required(
        record("The model's address.", {
          provider: requiredText("The id of a provider."),
          name: requiredText("The model's name there."),
        }),
      ),
      profile: text("The id of one of the provider's profiles."),
    }),
  ),
  score: record("How the model compares, from 0 to 1.", {
    quality: score("How good its answers are."),
    economy: score("How cheap it is."),
    speed: score("How fast it is."),
    reliability: score("How seldom it fails."),
  }),
});

const pool = record("Models that can stand in for each other.", {
  tier: required(
    text("The pool's name.", {
      form: { pattern: /^[a-z][a-z0-9_-]*$/, expected: "lower-case letters, digits, _ and -, starting with a letter" },
    }),
  ),
  targets: required(list("The pool's models.", target, { min: 1, rule: repeatedModels })),
});

function repeatedModels(targets: YamlNode, name: string): Fault[] {
  const seen = new Set<string>();
  return itemsOf(targets).flatMap((each) => {
    const parts = [["id", "provider"], ["id", "name"], ["profile"]].map((path) => nodeAt(each, ["model", ...path]));
    if (parts.some(isOpaque) || isNull(parts[1])) return [];
    if (seen.size < seen.add(JSON.stringify(parts.map((part) => knownText(part) ?? ""))).size) return [];
    return error(
      "duplicate",
      `The model "${shownText(parts[0])}/${shownText(parts[1])}" is in ${name} twice. Remove one.`,
      parts[1],
    );
  });
}

function poolRules(settings: YamlNode, name: string): Fault[] {
  const idle = Object.keys(OPERATIONS).filter((operation) => itemsOf(fieldOf(settings, operation)).length === 0);
  const retry = fieldOf(settings, "retry");
  const faults = idle
    .filter((operation) => fieldOf(retry, operation))
    .map((operation) =>
      badValue(`${name}.retry.${operation} is set, but ${operation} has no pool.`, pairOf(retry, operation)!.key),
    );
  if (idle.length < Object.keys(OPERATIONS).length) return faults;
  return [badValue(`${name} needs at least one pool under generate, embed or transcription.`, settings), ...faults];
}

function byOperation<Field>(field: (doing: string) => Field): Record<string, Field> {
  return Object.fromEntries(Object.entries(OPERATIONS).map(([operation, doing]) => [operation, field(doing)]));
}

const router = closed(
  {
    ...byOperation((doing) =>
      list(`Pools of models for ${doing}.`, pool, {
        rule: (node, name) =>
          repeats(
            itemsOf(node).map((each) => fieldOf(each, "tier")),
            "tier",
            name,
          ),
      }),
    ),
    retry: record(
      "When a failed call is tried again.",
      byOperation((doing) =>
        open(`Retries for ${doing}.`, {
          max_attempts: anything("Tries on one model."),
          max_total_attempts: anything("Tries on all models together."),
          backoff: anything("The wait between tries."),
          retryable: anything("The failures that are worth another try."),
          fallback_on_retry_exhausted: anything("Moves on to the next model after the last try."),
        }),
      ),
    ),
    circuit_breaker: open("Rests a model that keeps failing.", {
      failure_threshold: anything("Failures in a row before it rests."),
      recovery_window: anything("How long it rests."),
      half_open_max_probes: anything("Trial calls after the rest."),
    }),
  },
  poolRules,
);

export const INFERENCE_KINDS: readonly KindInfo[] = [
  ...Object.entries(PROVIDERS).map(([impl, service]) => provider(impl, service)),
  builtIn("inference.Assembly/unified", "Puts providers behind one interface.", IGNORED_SETTINGS, [
    needsMany("provider", "inference.Provider"),
  ]),
  builtIn("inference.Router/unified", "Chooses a model for each call, and falls back on failure.", router, [
    needs("target", "inference.Assembly"),
  ]),
];
