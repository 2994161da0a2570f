import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { EXAMPLES } from "../../worker/engine/examples.ts";
import { STARTER } from "../../worker/engine/starter.ts";
import { BUILT_IN_KINDS } from "../deploy/catalog/catalog.ts";
import { toJson } from "../yaml/data.ts";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { parseYaml } from "../yaml/read.ts";
import { JSON_SCHEMAS } from "./json-schemas.ts";

const accepts = (name, text) =>
  new Validator(JSON_SCHEMAS[name](BUILT_IN_KINDS), "7").validate(toJson(parseYaml("a", text, CORE_YAML).root)).valid;

test.each([
  ["deployment", "deploy.yaml", "root:", "rooot:"],
  ["deployment", "deploy.yaml", "15m", "15 minutes"],
  ["deployment", "deploy.yaml", "transport: http", "transport: pigeon"],
  ["layer", "prod.yaml", "resources:", "resource:"],
  ["graph", "graphs/support.yaml", "entry:", "start:"],
  ["recipe", "repository/packages/voice_reply.yaml", "kind: tool", "kind: toll"],
  ["spec", "support/agent.yaml", "env: OPENAI_API_KEY", "env: not a name"],
  ["config", "drydock.yaml", "[deploy.yaml]", "deploy.yaml"],
])("the %s schema accepts %s, and not once %s is %s", (name, path, from, to) => {
  expect(accepts(name, STARTER[path])).toBe(true);
  expect(accepts(name, STARTER[path].replace(from, to))).toBe(false);
});

test("settings may come from a file, hold a reference, or have the graph inline", () => {
  expect(
    accepts(
      "deployment",
      STARTER["deploy.yaml"].replace("root: ${base:data}", "file: files.yaml").replace("15m", "${env:IDLE}"),
    ),
  ).toBe(true);
  expect(accepts("deployment", EXAMPLES.find(({ id }) => id === "first").files["deploy.yaml"])).toBe(true);
});
