import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { textFile } from "../files/entry.ts";
import { FileTree } from "../files/tree.ts";
import { checkMarked } from "../testing/marked.ts";
import { analyseSpec, type SpecOptions } from "./analyse.ts";
import { CAPABILITY_DEFAULTS } from "./catalog.ts";
import { parseSpec } from "./parse.ts";
import { INTERPOLATED_FIELDS } from "./policy.ts";
import { resolveSpec, validateSpec } from "./resolve.ts";

const KEY = "sk_0123456789";
const names = ["KEY", "COPY", "A", "EMPTY", "UNSET"];
const policy = { interpolate: INTERPOLATED_FIELDS, interpolation_names: names, secret_names: names };
const environment = new Map(Object.entries({ KEY, COPY: KEY, A: "${A}!", EMPTY: "", DENIED: "x" }));
const OPEN = { environment, unsetVariables: "error", policy } as const;
const WORKSPACE = { policy: undefined, unsetVariables: "need" } as const;

const yaml = (rest = "", provider = "") => `version: 1\nprovider: { name: openai, model: m, ${provider} }\n${rest}\n`;
const json = (rest: string) => `{"version": 1, "provider": {"name": "openai", "model": "m"}, ${rest}}`;

function analyse(text: string, config = "", options: Partial<SpecOptions> = {}) {
  const path = /^\uFEFF?\{/.test(text) ? "a.JSON" : "a.yaml";
  return analyseSpec(FileTree.ofTexts({ [path]: text, "drydock.yaml": config }), path, { ...OPEN, ...options });
}
const codesOf = (...args: Parameters<typeof analyse>) => analyse(...args).diagnostics.map(({ code }) => code);

test("marks each faulty field", () => {
  const fixture = `
    version: 2
    #        ^ error UnsupportedAgentSpecVersion
    provider:
      name: openai
      model: null
      #      ^^^^ error InvalidAgentSpec
      api_key: pasted
      #        ^^^^^^ error InvalidAgentSpec
      temperature: 1
      #<^^^^^^^^^ error InvalidAgentSpec
    instructions: ~
    #             ^ error InvalidAgentSpec
    capabilities: [{ id: a }, { id: a, loading: 1 }]
    #                               ^ error InvalidAgentSpec
    #                                  ^^^^^^^ warning spec.coerced_value
  `;
  checkMarked(fixture, (tree, [path]) => analyseSpec(tree, path!, OPEN).diagnostics);
});

test.each([
  [yaml().padEnd(1_048_577), "DocumentTooLarge"],
  [yaml(`name: &a ${"x".repeat(200_000)}\ninstructions: [*a, *a, *a, *a, *a]`), "DocumentTooLarge"],
  [yaml(`name: ${"配".repeat(87_382)}`), "ValueTooLarge"],
  [json(`"x": ${"[".repeat(32)}${"]".repeat(32)}`), "NestingTooDeep"],
  [json(`"x": ${"[".repeat(9000)}${"]".repeat(9000)}`), "NestingTooDeep"],
  [yaml(`x: [${"1,".repeat(4097)}]`), "CollectionTooLarge"],
  [json(""), "InvalidJson"],
  [`\uFEFF${json('"name": "a"')}`, "InvalidJson"],
  [json(String.raw`"name": "\ud83d"`), "InvalidJson"],
  [json('"version": 1'), "InvalidAgentSpec"],
  [yaml("name: [255]"), "InvalidAgentSpec"],
  [yaml("name: !env A"), "InvalidAgentSpec"],
  [yaml("system_prompt: ${A:-b}"), "InvalidEnvironmentInterpolation"],
  [yaml("system_prompt: ${A"), "InvalidEnvironmentInterpolation"],
  [yaml("system_prompt: ${DENIED}"), "EnvironmentVariableNotAllowed"],
  [yaml("system_prompt: ${UNSET}"), "MissingEnvironmentVariable"],
  [yaml("", "api_key: { env: EMPTY }"), "EmptySecret"],
  [yaml().replace("openai", "OpenAI"), "UnknownProvider"],
  [yaml().replace("openai", "ollama"), "spec.newer_provider"],
  [yaml().replace("m,", '"${EMPTY}",'), "UnknownModel"],
  ...["https:host", "https:///x", "https://host:", "http://a@b", "http://[::1", "http://:80", "http://a:65536"].map(
    (url) => [yaml("", `base_url: "${url}"`), "InvalidProviderConfiguration"],
  ),
])("gives zigai's error, %#", (text, code) => {
  expect(codesOf(text)).toEqual([code]);
});

test.each(["HTTP://localhost:0", "https://[::1]", "https://[::1]:443/a?b@c"])("takes the endpoint %s", (url) => {
  expect(codesOf(yaml("", `base_url: "${url}"`))).toEqual([]);
});

test("converts what zigai converts", () => {
  const text = yaml('name: [104, "105"]\ncapabilities: [{ id: a, unload_policy: "0" }]').replace("1", '"1.0"');
  const { spec, diagnostics } = analyse(text, "", { capabilities: ["a"] });
  expect(spec).toMatchObject({ version: 1, name: "hi", capabilities: [{ unload_policy: "run_end" }] });
  expect(diagnostics.map(({ code }) => code)).toEqual(Array(3).fill("spec.coerced_value"));
});

test("any text survives in a JSON spec", () => {
  fc.assert(
    fc.property(
      fc.string({
        unit: fc.oneof(
          fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
          fc.constantFrom("\x7f", "\x85", "\u2028", "\ufffe", "\ufeff", " ", "#"),
        ),
      }),
      (prompt) => {
        expect(analyse(json(`"system_prompt": ${JSON.stringify(prompt)}`)).spec?.system_prompt).toBe(prompt);
      },
    ),
  );
});

describe("the environment", () => {
  test("is scanned once from the left", () => {
    const { resolved } = analyse(yaml("instructions: ['$${A} $$$ $$${A} $A $', '${EMPTY}']"));
    expect(resolved?.instructions).toEqual(["${A} $$ $${A}! $A $", ""]);
  });

  test("has a switch for each field and two lists", () => {
    const config = "specs: { ./a.yaml: { interpolate: [instructions], interpolation_names: [A, KEY] } }";
    const text = yaml("system_prompt: ${A}\ninstructions: ['${A}']");
    expect(analyse(text, config, WORKSPACE).resolved).toMatchObject({ system_prompt: "${A}", instructions: ["${A}!"] });
    expect(codesOf(text, config, WORKSPACE)).toEqual(["spec.literal_placeholder"]);
    expect(codesOf(yaml("", "api_key: { env: KEY }"), config, WORKSPACE)).toEqual(["EnvironmentVariableNotAllowed"]);
  });

  test("can be a need, which is located at its placeholder", () => {
    const text = yaml("system_prompt: |\n  $${A}\n  ${UNSET}", 'base_url: "${UNSET}"');
    const { diagnostics, needs } = analyse(text, "", { unsetVariables: "need" });
    expect(diagnostics).toEqual([]);
    expect(needs.map(({ at }) => text.slice(at.start, at.end))).toEqual(["${UNSET}", "${UNSET}"]);
  });

  test("is not read without a policy", () => {
    const text = yaml("capabilities: [{ id: a }]", 'base_url: "${A}", api_key: { env: EMPTY }');
    expect(analyse(text, "", WORKSPACE)).toMatchObject({ diagnostics: [], needs: [{ name: "EMPTY", secret: true }] });
    expect(codesOf(text, "capabilities: []", WORKSPACE)).toEqual(["UnknownCapability"]);
  });

  test("never shows the key", () => {
    const result = analyse(yaml("system_prompt: ${KEY} ${COPY}", "api_key: { env: KEY }"));
    expect(result.resolved?.system_prompt).toBe("[REDACTED] [REDACTED]");
    expect(JSON.stringify(structuredClone(result))).not.toContain(KEY);
    for (const pasted of [KEY, `{ env: ${KEY} }`, `{ ${KEY} }`, `*${KEY}`, `{ ${KEY}: 1, ${KEY}: 2 }`])
      expect(JSON.stringify(analyse(yaml("", `api_key: ${pasted}`)).diagnostics)).toMatch(/^(?!.*0123).*error/);
  });
});

describe("capabilities", () => {
  const using = (entries: string, catalog: string) =>
    analyse(yaml(`capabilities: [${entries}]`), `capabilities: [${catalog}]`);

  test("are resolved breadth first, with overrides", () => {
    const catalog =
      "{id: a, dependencies: [c]}, {id: b, dependencies: [d], conflicts: [a]}, {id: c, dependencies: [e]}, {id: d}, {id: e}";
    const { resolved } = using("{id: a}, {id: b, loading: on_demand}", catalog);
    expect(resolved?.capabilities.map(({ id }) => id).join("")).toBe("abcde");
    expect(resolved?.capabilities[1]).toEqual({
      id: "b",
      loading: "on_demand",
      unload_policy: "history",
      dependencies: ["d"],
      conflicts: ["a"],
    });
  });

  test.each([
    ["{id: a, dependencies: [b]}", "UnknownCapability"],
    ["{id: a, dependencies: [b, b]}, {id: b}", "InvalidCapabilityComposition"],
    ["{id: a, conflicts: [a]}", "InvalidCapabilityComposition"],
    ["{id: a, conflicts: [b]}, {id: b}", "InvalidCapabilityComposition"],
    ["{id: a, dependencies: [b]}, {id: b, dependencies: [a]}", "InvalidCapabilityComposition"],
    ["{id: a, dependencies: [b]}, {id: b, loading: on_demand, conflicts: [a]}", "InvalidCapabilityComposition"],
    [
      Array.from({ length: 257 }, (_, n) => `{id: a${n || ""}, dependencies: [${n < 256 ? `a${n + 1}` : ""}]}`).join(),
      "InvalidCapabilityComposition",
    ],
    ["{id: a}, {id: a}", "InvalidCatalog"],
    ["{id: a, loading: 0}", "InvalidCatalog"],
  ])("that do not compose are rejected, %#", (catalog, code) => {
    expect(using("{id: a}", catalog).diagnostics.map((each) => each.code)).toEqual([code]);
  });

  test("are drawn with their faults", () => {
    const { nodes, edges } = using("{id: a}", "{id: a, dependencies: [b, c], conflicts: [d]}, {id: b}").graph!;
    expect(nodes.map(({ id, category, fault }) => `${id} ${category}${fault ? "!" : ""}`).sort()).toEqual([
      "a capability!",
      "b dependency",
      "c missing!",
      "d missing",
    ]);
    expect(edges.map(({ to, style, fault }) => `${to} ${style}${fault ? "!" : ""}`)).toEqual([
      "b plain",
      "c plain",
      "d conflict!",
    ]);
  });
});

test("only build gets the key, and disposing cleans up once", () => {
  const { parsed } = parseSpec("a.yaml", textFile(yaml("capabilities: [{ id: a }]", "api_key: { env: KEY }")));
  const cleanUp = vi.fn();
  const provider = { validate: vi.fn(() => []), build: vi.fn(() => ({ model: "client", cleanUp })) };
  const options = { ...OPEN, provider, capabilities: (id: string) => ({ id, ...CAPABILITY_DEFAULTS, tool: 7 }) };

  expect(JSON.stringify(validateSpec(parsed!, options))).not.toContain(KEY);
  expect(resolveSpec(parsed!, { ...options, capabilities: () => undefined }).agent).toBeUndefined();
  expect(provider.build).not.toHaveBeenCalled();

  const { agent } = resolveSpec(parsed!, options);
  expect(provider.validate).toHaveBeenLastCalledWith({ name: "openai", model: "m", baseUrl: null, hasApiKey: true });
  expect(provider.build).toHaveBeenCalledWith({ name: "openai", model: "m", baseUrl: null, apiKey: KEY });
  expect(agent).toMatchObject({ model: "client", capabilities: [{ tool: 7 }] });
  agent!.dispose();
  agent!.dispose();
  expect(cleanUp).toHaveBeenCalledOnce();
});
