import { BUILT_IN_KINDS } from "../../../src/engine/deploy/catalog/catalog.ts";
import { JSON_SCHEMAS } from "../../../src/engine/workspace/json-schemas.ts";
import { random, type Texts, times, word } from "./texts.ts";

const SHAPES = ["flat", "chained", "clustered", "layered", "with anchors", "with errors"] as const;

/** With 10,000 aliases, yaml-language-server takes many minutes. */
export const shapesFor = (size: number) => SHAPES.filter((shape) => size <= 1000 || shape !== "with anchors");

/** An application's kind, since no built-in one can depend on itself. */
const STAGE = {
  kind: "app.Stage",
  impl: "default",
  deps: [{ name: "input", type: "app.Stage", many: true }],
  settings: {
    type: "object",
    additionalProperties: false,
    properties: { label: { type: "string" }, workers: { type: "integer" }, path: { type: "string" } },
  },
};

/** The same rules for the peers, for just the kinds that the inputs use. */
export const PEER_SCHEMA = JSON_SCHEMAS.deployment([
  { ...STAGE, doc: "", settings: undefined, jsonSchema: STAGE.settings },
  ...BUILT_IN_KINDS.filter(
    ({ kind, impl }) => kind === "inference.Assembly" || (kind === "inference.Provider" && impl === "openai"),
  ),
]);

function stage(targets: string[]) {
  const deps = targets.map((target, index) => `      input.${"ab"[index]}: ${target}\n`).join("");
  return `    kind: app.Stage\n    impl: default\n${deps && `    deps:\n${deps}`}    settings:\n      label: step ${word()}\n      workers: ${1 + random(16)}\n      path: \${base:data/${word()}}\n`;
}

function provider(id: string) {
  return `    kind: inference.Provider\n    impl: openai\n    settings:\n      id: ${id}\n      spec:\n        api: chat\n      profiles:\n        - secrets:\n            api_key: \${env:KEY_${random(20)}}\n`;
}

/** About 200 bytes and up to two deps a resource. */
export function deployment(size: number, shape: (typeof SHAPES)[number]): Texts {
  const names = Array.from({ length: size }, (_, index) => `${word()}_${index}`);
  const width = Math.ceil(Math.sqrt(size));
  const two = (from: number, to: number) => (to > from ? [0, 1].map(() => names[from + random(to - from)]) : []);
  const body = (index: number) => {
    switch (shape) {
      case "flat":
        if (index < size / 2) return provider(names[index]);
        return `    kind: inference.Assembly\n    impl: unified\n    deps:\n${two(0, Math.floor(size / 2))
          .map((target, side) => `      provider.${"ab"[side]}: ${target}\n`)
          .join("")}`;
      case "chained":
        return stage(names.slice(Math.max(index - 2, 0), index));
      case "clustered":
        return stage(two(index - (index % 25), index));
      case "layered":
        return stage(two(Math.max(index - (index % width) - width, 0), index - (index % width)));
      case "with anchors":
        return stage(two(0, index)).replace(
          / {6}label: .*\n/,
          index === 0 ? "      label: &label shared\n" : "      label: *label\n",
        );
      case "with errors":
        return stage(two(0, index).map((target) => (random(100) === 0 ? `${target}x` : target)));
    }
  };
  const resources = names.map((name, index) => `  ${name}:\n${body(index)}`).join("");
  return { "deploy.yaml": `version: v1\nresources:\n${resources}`, "drydock.yaml": JSON.stringify({ kinds: [STAGE] }) };
}

/** A chain as the stack `dev`. The stack `prod` overrides one resource in ten, and has a secret for one in a hundred. */
export function stacks(size: number): Texts {
  const base = deployment(size, "chained")["deploy.yaml"];
  const names = base.match(/(?<=^ {2})\w+(?=:)/gm)!;
  const override = (index: number) =>
    `  ${names[10 * index]}:\n    settings:\n      workers: 99\n      label: \${secret:KEY_${Math.floor(index / 10)}}\n`;
  const store = "  secrets: {kind: secret.Store, impl: env, settings: {default: true}}\n";
  const deployments = { dev: ["deploy.yaml"], prod: ["deploy.yaml", "prod.yaml", "site.yaml"] };
  return {
    "deploy.yaml": base,
    "prod.yaml": `resources:\n${store}${times(size / 10, override)}`,
    "site.yaml": `resources:\n  ${names[0]}:\n    settings:\n      workers: 7\n      path: \${env:SITE}\n`,
    "drydock.yaml": JSON.stringify({ deployments, kinds: [STAGE] }, null, 2),
  };
}

/** `count` small deployments, each in a folder of its own. */
export function services(count: number): Texts {
  const each = Array.from({ length: count }, (_, index) => [
    `${word()}${index}/deploy.yaml`,
    deployment(10, "flat")["deploy.yaml"],
  ]);
  return Object.fromEntries(each);
}

/** An application that declares `count` kinds. */
export function withKinds(count: number): Texts {
  const kinds = Array.from({ length: count }, (_, index) => ({ ...STAGE, impl: `${word()}${index}` }));
  return { "drydock.yaml": JSON.stringify({ kinds }) };
}
