import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FileTree } from "../files/tree.ts";
import { childSchema, type Schema } from "../schema/schema.ts";
import { analyseDeployment } from "./analyse.ts";
import { BUILT_IN_KINDS } from "./catalog/catalog.ts";
import { DOCUMENT_SCHEMA } from "./document/schema.ts";
import { GRAPH_SCHEMA, NODE_CONFIGS } from "./graph/schema.ts";
import { RUNTIME_SCHEMA } from "./runtime/schema.ts";
import { analysed, check } from "./testing/analysed.ts";
import { resourceGraph } from "./views/resource-graph.ts";
import { deployResult } from "./views/result.ts";

const analyseJson = (root: unknown) =>
  analyseDeployment(FileTree.ofTexts({ a: JSON.stringify(root) }), ["a"], {
    environment: new Map(),
    unsetVariables: "error",
  });

describe("the document", () => {
  test("every independent fault is reported at its own place", () =>
    check(`
      version: v1
      resources:
        bus: { Kind: event.Bus, impl: memory, setings: 1 }
        #      ^^^^ warning field-case
        #                                     ^^^^^^^ error deploy.unknown-field
        saves: { kind: checkpoint.Store, impl: workspace, deps: { workspace: bus, extra: buss } }
        #                                                                    ^^^ warning dep-type
        #                                                                         ^^^^^ error deploy.undeclared-dep
        #                                                                                ^^^^ error deploy.unknown-dependency
        js: { kind: agent.ScriptRuntime, impl: js, settings: {} }
        #                                          ^^^^^^^^ error deploy.bad-settings
        all: { kind: tool.Registry, impl: memory }
        #<^ error deploy.missing-dep
        own: { kind: my.Kind, deps: { a: own, b: bus/tap, c: a/b/c } }
        #<^ warning unchecked-kind
        #                                ^^^ error deploy.cycle
        #                                        ^^^^^^^ error deploy.unknown-item
        #                                                    ^^^^^ error deploy.bad-ref
      agents:
        idle: { card: { name: Idle } }
        #<^^ error deploy.missing-engine
    `));

  test("a fault is blamed on the layer that wrote it", () =>
    check(`
      version: v1
      resources:
        js: { kind: agent.ScriptRuntime, impl: js, settings: { pool_size: 0, max_exec_time: 1d } }
        #                                                                 ^ error deploy.bad-value
      #--- layer.yaml
      resources:
        js: { settings: { max_exec_time: -1s } }
        #                                ^^^ error deploy.bad-value
        more:
        #<^^ error deploy.missing-field
    `));

  test("there is no model if a layer cannot be read", () => {
    expect(analysed("version: v1\n#--- layer.yaml\na: [").model).toBeUndefined();
  });

  test("empty values override nothing, lists are replaced, and settings merge", () => {
    const { model } = analysed(`
      version: v1
      agents:
        a:
          card: { name: A, capabilities: { streaming: true } }
          tools: [x]
          policy: { max_revise: 2 }
          engine: { kind: E, settings: { keep: 1, deep: { a: 1 }, gone: 1 } }
      #--- layer.yaml
      version: ""
      agents:
        a:
          card: { name: "", capabilities: { streaming: false } }
          tools: []
          policy: { max_revise: 0 }
          engine: { settings: { deep: { b: 2 }, gone: null } }
    `);
    const engine = { kind: "E", settings: { keep: 1, deep: { a: 1, b: 2 }, gone: null } };
    expect(deployResult(model).document).toEqual({
      version: "v1",
      agents: { a: { card: { name: "A", capabilities: { streaming: true } }, policy: { max_revise: 2 }, engine } },
    });
  });

  test("the order takes the smallest ready name, with stores first", () => {
    const resources = {
      a: { kind: "K", deps: { d: "𠮷" } },
      𠮷: { kind: "K" },
      ｚ: { kind: "K" },
      B: { kind: "K" },
      s: { kind: "secret.Store" },
    };
    expect(deployResult(analyseJson({ version: "1", resources }).model!).order).toEqual(["s", "B", "ｚ", "𠮷", "a"]);
  });

  test("a cycle of thousands is one error", () => {
    const ring = Array.from({ length: 12_000 }, (_, at) => [
      `r${at}`,
      { kind: "K", deps: { d: `r${(at + 1) % 12_000}` } },
    ]);
    const { diagnostics } = analyseJson({ version: "1", resources: Object.fromEntries(ring) });
    expect(diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code)).toEqual([
      "deploy.cycle",
    ]);
  });

  test("no value of any setting or section crashes the analysis or its views", () => {
    const names = [
      "graph",
      "nodes",
      "id",
      "type",
      "config",
      "servers",
      "generate",
      "targets",
      "profiles",
      "secrets",
      "auth",
      "query",
      "file",
      "deps",
      "kind",
      "engine",
      "tools",
      "external_deps",
      "name",
      "source",
    ];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, 0, true, "", "script", "${env:X}", "${secret:X}", "${", "~"),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...names), tie("value"), { maxKeys: 5 }),
      ),
    }));
    fc.assert(
      fc.property(value, (any) => {
        const kinds = BUILT_IN_KINDS.map(({ kind, impl }) => [kind + impl, { kind, impl, settings: any }]);
        const root = { resources: { ...Object.fromEntries(kinds), any }, agents: { any }, runtime: any };
        const { model, diagnostics } = analyseJson(root);
        expect(resourceGraph(model!, diagnostics).nodes.length).toBeGreaterThan(kinds.length);
        expect(deployResult(model!).order.length).toBeGreaterThan(0);
      }),
      { numRuns: 60 },
    );
  });
});

describe("expansion", () => {
  const expand = (value: string, revealEnv = true) => {
    const fixture = `#--- app/main.yaml\nversion: v1\nresources: { a: { kind: K, settings: { v: '${value}' } } }`;
    const { model, diagnostics } = analysed(fixture, { HOME: "/home/me", A: "${base}" });
    return (
      diagnostics.find(({ severity }) => severity === "error")?.code ??
      deployResult(model, { revealEnv }).expanded.resources.a
    );
  };

  test.each([
    ["x${ env : A }y", "x${base}y"],
    ["${base:../../a//b/}/", "/a/b/"],
    ["~/${env:B}", "/home/me/${env:B}"],
    ["~me", "~me"],
    ["\\${any} \\\\${home}", "${any} \\${home}"],
    ["${board:a} \\${board:b}", "${board:a} \\${board:b}"],
  ])("%s gives %s", (written, v) => expect(expand(written)).toEqual({ v }));

  test.each([
    ["${env:B}", "deploy.unset-variable"],
    ["${HOME}", "deploy.unknown-scheme"],
    ["\\${open", "deploy.bad-reference"],
    ["${board:${env:A}}", "deploy.bad-reference"],
    ["${secret:A}", "deploy.unknown-store"],
  ])("%s is %s", (written, code) => expect(expand(written)).toBe(code));

  test("variables are masked unless revealed", () => expect(expand("a/${env:A}", false)).toEqual({ v: "a/<env:A>" }));

  const FROM_VARIABLES = `
    version: v1
    resources:
      js: { kind: agent.ScriptRuntime, impl: js, settings: { max_exec_time: "\${env:V}", pool_size: "\${env:V}" } }
      #                                                                                            ^^^^^^^^^^ error deploy.wrong-type
      keys: { kind: secret.Store, impl: env, settings: { id: "\${env:V}" } }
      p: { kind: inference.Provider, impl: kimi, settings: { id: p, spec: { a: "\${secret:main.K}" } } }
    agents:
      a:
        card: { name: A }
        engine: { kind: agent.Engine, impl: graph, settings: { graph: { file: "\${env:V}" } } }
    runtime: { event_bus: "\${env:V}" }
  `;

  test("as a need, an unset variable skips only the checks of its value", () => check(FROM_VARIABLES, {}, "need"));

  test("no message holds a variable's value", () => {
    const { diagnostics } = analysed(FROM_VARIABLES, { V: "maine" });
    expect(diagnostics).toHaveLength(5);
    expect(JSON.stringify(diagnostics)).not.toContain("maine");
  });
});

describe("secrets and needs", () => {
  test("a reference must be whole, in a secret field, and outside a store", () =>
    check(`
      version: v1
      resources:
        keys: { kind: secret.Store, impl: env, settings: { default: true } }
        twin: { kind: secret.Store, impl: env, settings: { id: keys }, deps: { x: keys } }
        #                                                      ^^^^ error deploy.duplicate
        #                                                                      ^ warning ordering-dep
        own: { kind: secret.Store, impl: file, settings: { base: "\${secret:A}" } }
        #                                                         ^^^^^^^^^^^ error deploy.misplaced-secret
        pp:
        #< warning provider-id
          kind: inference.Provider
          impl: qwen
          settings:
            spec:
              auth: Bearer \${secret:A}
              #            ^^^^^^^^^^^ error deploy.secret-in-text
            profiles:
              - id: \${secret:A}
                #   ^^^^^^^^^^^ error deploy.misplaced-secret
                secrets: { api_key: hunter2 }
                #                   ^^^^^^^ warning literal-secret
    `));

  test("needs name each variable and secret where it is used", () => {
    const { model, tree } = analysed(
      `
      version: v1
      resources:
        e: { kind: secret.Store, impl: env, settings: { default: true } }
        f: { kind: secret.Store, impl: file, settings: { base: /run/keys } }
        v: { kind: secret.Store, impl: vault }
        w: { kind: workspace.Workspace, impl: local, settings: { root: "/srv/\${env:DIR}" } }
        p:
          kind: inference.Provider
          impl: openai
          settings:
            spec: { a: "\${secret:A}", b: "\${secret:f.B}", c: "\${secret:v.C}" }
            profiles: [{ secrets: { api_key: "\${env:KEY}" } }]
    `,
      {},
      "need",
    );
    const text = tree.text("main.yaml")!;
    expect(model.needs.map(({ from, name, secret, at }) => [from, name, secret, text.slice(at.start, at.end)])).toEqual(
      [
        ["env", "A", true, "${secret:A}"],
        ["file", "/run/keys/B", true, "${secret:f.B}"],
        ["store", "v.C", true, "${secret:v.C}"],
        ["env", "KEY", true, "${env:KEY}"],
        ["env", "DIR", false, "${env:DIR}"],
      ],
    );
    expect(model.storage).toMatchObject([{ resource: "w", keeps: "workspace" }]);
  });
});

describe("graphs", () => {
  const AGENT = `
      version: v1
      resources:
        js: { kind: agent.ScriptRuntime, impl: js }
      agents:
        a:
          card: { name: A }
          engine: { kind: agent.Engine, impl: graph, deps: { script_runtime: js }, settings: { graph: { file: g.yaml } } }`;

  test("nodes are checked against the engine and the files", () =>
    check(`${AGENT}
          #<^^^^ error deploy.missing-dep
      #--- g.yaml
      name: g
      entry: one
      nodes:
        - { id: one, type: script, config: { runtime: lua, source: { file: one.js } } }
        #                                             ^^^ error deploy.script-runtime
        #                                                                  ^^^^^^ error deploy.missing-file
        - { id: two, type: tool, skip_condition: "\${env:A}" }
        #       ^^^ warning graph-unreachable
        #                                         ^^^^^^^^ warning graph-reference
        - { id: one, type: http }
        #       ^^^ error deploy.duplicate
        #                  ^^^^ error deploy.unknown-node-type
      edges: [{ from: one, to: __end__ }]
    `));

  test("a blank model name is pointed out", () =>
    check(`${AGENT}
          #<^^^^ error deploy.missing-dep
      #--- g.yaml
      name: g
      entry: one
      nodes:
        - { id: one, type: inference, config: { model: { id: { provider: a, name: "" } } } }
        #                                                                         ^^ info blank-model
      edges: [{ from: one, to: __end__ }]
    `));

  test("the files are listed even if they are missing", () =>
    expect(analysed(AGENT).files).toEqual(["main.yaml", "g.yaml"]));
});

describe("the runtime", () => {
  test("its names, values and externals are checked", () =>
    check(`
      version: v1
      resources:
        js: { kind: agent.ScriptRuntime, impl: js }
        saves: { kind: checkpoint.Store, impl: workspace, deps: { workspace: db } }
        #                                                                    ^^ error deploy.contract
      runtime:
        event_bus: js
        #          ^^ error deploy.resource-type
        sessions: { resume: "t", idle_timeout: 0s }
        #                   ^^^ error deploy.bad-value
        #                                      ^^ error deploy.bad-value
        dynamic_catalog: { tools: { ghost: db } }
        #                           ^^^^^ error deploy.unknown-agent
        #                                  ^^ error deploy.unknown-resource
        external_deps: [{ name: db, contract: sql.DB }, { name: js, contract: X }]
        #                                                       ^^ error deploy.duplicate
    `));
});

describe("drydock.yaml", () => {
  test("a declared kind has items, a JSON Schema and the application's schemes", () =>
    check(`
      version: v1
      resources:
        keys: { kind: secret.Store, impl: env }
        db:
        #< error deploy.missing-field
          kind: my.Db
          settings: { size: 0, key: "\${secret:keys.K}", zone: "\${site:zone}", more: 1 }
          #                 ^ error deploy.bad-value
          #                                                                   ^^^^ error deploy.unknown-field
        saves: { kind: checkpoint.Store, impl: workspace, deps: { workspace: db/files } }
      #--- drydock.yaml
      schemes: { site: { zone: north } }
      kinds:
        - kind: my.Db
          items: [files]
          settings:
            required: [url]
            additionalProperties: false
            properties:
              size: { minimum: 1 }
              key: { anyOf: [{ type: string, minLength: 40 }, { type: integer }] }
              zone: { enum: [north] }
        - { kind: event.Bus, impl: memory }
        # ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error InvalidCatalog
        - { kind: my.Bad, settings: { $ref: "#/no" } }
        #                           ^^^^^^^^^^^^^^^^ error InvalidCatalog
    `));
});

test("every field of every schema has a line of documentation", () => {
  const undocumented = (schema: Schema | undefined): string[] => {
    if (schema?.type === "either") return schema.options.flatMap(undocumented);
    if (schema?.type !== "record") return schema ? undocumented(childSchema(schema, 0) ?? childSchema(schema, "")) : [];
    return Object.entries(schema.fields).flatMap(([name, field]) => (field.doc ? undocumented(field) : [name]));
  };
  const schemas = [
    DOCUMENT_SCHEMA,
    RUNTIME_SCHEMA,
    GRAPH_SCHEMA,
    ...NODE_CONFIGS.values(),
    ...BUILT_IN_KINDS.map(({ settings }) => settings),
  ];
  expect(schemas.flatMap(undocumented)).toEqual([]);
});
