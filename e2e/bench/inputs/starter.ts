import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { random, type Texts, times, word } from "./texts.ts";

export const AGENT_GRAPH = "graphs/support.yaml";
export const RECIPE = "repository/packages/voice_reply.yaml";
export const RELEASE = ".a3s/asset.acl";
export const SPEC = "support/agent.yaml";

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

/** The starter, whose agent runs through `count` nodes. One in five may lead back to an earlier one. */
export function withNodes(count: number): Texts {
  const node = (index: number) =>
    `  - id: step${index}\n    type: script\n    config:\n      runtime: js\n      source: board.setVar("${word()}", 1)\n`;
  const edges = (index: number) =>
    (index % 5 === 4 ? `  - {from: step${index}, to: step${random(index)}, condition: ${word()} == true}\n` : "") +
    `  - {from: step${index}, to: ${index + 1 < count ? `step${index + 1}` : "__end__"}}\n`;
  const graph = `name: support\nentry: step0\nnodes:\n${times(count, node)}edges:\n${times(count, edges)}`;
  return { ...starter(), [AGENT_GRAPH]: graph };
}
