import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { zipSync } from "fflate";
import { BUILT_IN_KINDS } from "../../src/engine/deploy/catalog/catalog.ts";
import { JSON_SCHEMAS } from "../../src/engine/workspace/json-schemas.ts";

export type Texts = Record<string, string>;

export const RECIPE = "repository/packages/voice_reply.yaml";
export const RELEASE = ".a3s/asset.acl";
export const SPEC = "support/agent.yaml";

const SHAPES = ["flat", "chained", "clustered", "layered", "with anchors", "with errors"] as const;

/** With 10,000 aliases, yaml-language-server takes many minutes. */
export const shapesFor = (size: number) => SHAPES.filter((shape) => size <= 1000 || shape !== "with anchors");

let state = (Number(process.env.SEED) % 2_147_483_646) + 1;

/** A whole number below `limit`, by the Park–Miller generator. */
export function random(limit: number) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

const word = () => `w${random(36 ** 4).toString(36)}`;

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

export function starter(): Texts {
  const files = readdirSync("fixtures/starter", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [
      relative("fixtures/starter", join(parentPath, name)),
      readFileSync(join(parentPath, name), "utf8"),
    ]),
  );
}

/** The starter with copies of its largest recipe, each under a new id. */
export function withRecipes(count: number): Texts {
  const texts = starter();
  const recipe = texts[RECIPE];
  for (let index = 4; index < count; index++) {
    const id = `${word()}_pack${index}`;
    texts[`repository/packages/${id}.yaml`] = recipe
      .replace("id: voice_reply", `id: ${id}`)
      .replace("harbor", `v${word()}`);
  }
  return texts;
}

/** The starter with source files of about a kilobyte, fifty to a folder. */
export function withFiles(count: number): Texts {
  const texts = starter();
  for (let index = Object.keys(texts).length; index < count; index++) {
    const lines = Array.from({ length: 10 + random(30) }, () => `def ${word()}(ctx):\n    return ctx.${word()}\n`);
    texts[`src/part${Math.floor(index / 50)}/m${word()}${index}.py`] = lines.join("");
  }
  return texts;
}

const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join("");

/** The starter, with options that make `count` combinations of its largest recipe. Each has a config of its own. */
export function withCombinations(count: number): Texts {
  const texts = starter();
  // The recipe's own choice and switch make four.
  const sizes = { pitch: 10, speed: count / 40 };
  for (const [id, size] of Object.entries(sizes)) {
    const choices = times(size, (index) => `      - step${index}\n`);
    texts[RECIPE] = texts[RECIPE]
      .replace("options:\n", `$&  - id: ${id}\n    type: choice\n    default: step0\n    choices:\n${choices}`)
      .replace("    config:\n", `$&      ${id}: \${options.${id}}\n`);
  }
  return texts;
}

/** The starter, with `count` more slots in its largest recipe. */
export function withSlots(count: number): Texts {
  const texts = starter();
  texts[RECIPE] += times(
    count,
    (index) =>
      `  - id: slot${index}\n    kind: input\n    source: spoken_style\n    target: agent/input/${word()}_${index}\n    pipeline: {group: serial, append: true}\n`,
  );
  return texts;
}

/** The starter, whose release names `count` more secrets. A block holds at most 256 items. */
export function withSecrets(count: number): Texts {
  const texts = starter();
  const secret = (index: number) =>
    `  secret "${word()}-${index}" {\n    target = "environment"\n    destination = "KEY_${index}"\n  }\n\n`;
  texts[RELEASE] = texts[RELEASE].replace("  provenance", `${times(count, secret)}$&`);
  return texts;
}

/** The starter, whose spec asks for `count` more capabilities, of at most 256. Each depends on the one before. */
export function withCapabilities(count: number): Texts {
  const texts = starter();
  const name = word();
  texts[SPEC] += times(count, (index) => `  - id: ${name}${index}\n`);
  texts["drydock.yaml"] += times(
    count,
    (index) => `  - id: ${name}${index}\n    dependencies: [${index === 0 ? "index" : name + (index - 1)}]\n`,
  );
  return texts;
}

export function zipOf(texts: Texts) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]))),
  );
}

export const many = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}`;
