import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { FileTree } from "../../files/tree.ts";
import { dedent } from "../../testing/marked.ts";
import { loadLayers } from "../document/layers.ts";
import { DeployError } from "../faults.ts";
import { startDeployment } from "../runtime/start.ts";
import { envStore, fileStore } from "./backends.ts";
import { Builder, type BuilderOptions } from "./builder.ts";
import { type Factory, type FactoryInput, Registry } from "./registry.ts";
import type { Secret } from "./secret.ts";

/** Factories that log what happens to their values, and throw at the events in `failing`. */
function recorder(text: string, failing: string[] = [], more: Partial<BuilderOptions> = {}, extra: Factory[] = []) {
  const log: string[] = [];
  const inputs = new Map<string, FactoryInput>();
  const factory = (kind: string, impl?: string): Factory => ({
    kind,
    impl,
    deps: [
      { name: "on", type: "Part", many: true },
      { name: "uses", type: "Part", many: true },
    ],
    create(input) {
      const { slot, name } = input.component;
      const id = slot === "resource" ? name : `${name}.${slot}`;
      const note = (event: string) => () => {
        log.push(`${event} ${id}`);
        if (failing.includes(`${event} ${id}`)) throw new Error(`${event} ${id} failed`);
      };
      note("make")();
      inputs.set(id, input);
      const items = new Map([["tap", `${id}'s tap`]]);
      return {
        id,
        items,
        wire: note("wire"),
        close: note("close"),
        bindDeployment: kind === "Binder" ? note("binder") : undefined,
      };
    },
  });
  const factories = [factory("Part"), factory("Binder"), factory("hook.prepare", "h"), factory("hook.commit", "h")];
  const registry = new Registry([...factories, ...extra]);
  const tree = FileTree.ofTexts({ "main.yaml": dedent(text) });
  const options = { tree, folder: "", baseFolder: "/app", environment: new Map(), now: () => 0, ...more };
  return {
    log,
    inputs,
    registry,
    options,
    document: loadLayers(tree, ["main.yaml"]),
    builder: new Builder(registry, options),
  };
}

const FULL = `
  version: v1
  resources:
    a: { kind: Binder, deps: { uses: b } }
    b: { kind: Part }
  agents:
    z: { card: { name: Z }, engine: { kind: Part } }
    m: { card: { name: M }, commit: [{ type: h }], prepare: [{ type: h }], engine: { kind: Part } }
`;

describe("the lifecycle", () => {
  test("builds, wires, binds and closes in the documented sequence, and closes once", () => {
    const { builder, document, log } = recorder(FULL);
    const deployment = builder.deploy(document);
    expect(log.splice(0).join(", ")).toBe(
      "make b, make a, wire b, wire a, make m.engine, make m.prepare, wire m.prepare, make m.commit, wire m.commit, make z.engine, binder a",
    );
    deployment.close();
    deployment.close();
    expect(log.join(", ")).toBe("close a, close b, close m.engine, close m.prepare, close m.commit, close z.engine");
  });

  test.each([
    ["make a", "b"],
    ["wire a", "a b"],
    ["wire m.commit", "m.commit m.prepare m.engine a b"],
    ["make z.engine", "a b m.engine m.prepare m.commit"],
    ["binder a", "a b m.engine m.prepare m.commit z.engine"],
  ])("rolls back when %s fails", (event, closed) => {
    const { builder, document, log } = recorder(FULL, [event]);
    expect(() => builder.deploy(document)).toThrow(`${event} failed`);
    expect(log.slice(log.indexOf(event) + 1)).toEqual(closed.split(" ").map((id) => `close ${id}`));
  });

  test("wiring alone leaves closing to its caller", () => {
    const { builder, document, log } = recorder(FULL, ["wire a"]);
    expect(() => builder.wire(builder.build(document))).toThrow();
    expect(log.at(-1)).toBe("wire a");
  });

  test("closing goes on past failures and throws them together", () => {
    const { builder, document, log } = recorder(FULL, ["close a", "close m.engine"]);
    const errors = [new Error("close a failed"), new Error("close m.engine failed")];
    expect(() => builder.deploy(document).close()).toThrow(expect.objectContaining({ errors }));
    expect(log.at(-1)).toBe("close z.engine");
  });

  test("an agent that is bound later stays the caller's", () => {
    const { builder, document, log } = recorder(FULL);
    const deployment = builder.build(document);
    const agent = builder.bindAgent(deployment, document.agents.get("z")!);
    deployment.close();
    expect(log).not.toContain("close z.engine");
    agent.close();
    expect(log.at(-1)).toBe("close z.engine");
  });

  test("a fault in the document is thrown with its place, after the rollback", () => {
    const { builder, document, log } = recorder("version: v1\nresources: { a: { kind: Part }, b: { kind: Other } }");
    expect(() => builder.deploy(document)).toThrow(DeployError);
    expect(log).toEqual(["make a", "close a"]);
  });

  test("a misspelt dep is thrown with the name that was meant", () => {
    const { builder, document } = recorder(
      "version: v1\nresources: { store: { kind: Part }, b: { kind: Part, deps: { on: stoer } } }",
    );
    expect(() => builder.deploy(document)).toThrow('Did you mean "store"?');
  });
});

describe("deps", () => {
  const WITH_EXTERNAL = `
    version: v1
    resources:
      a: { kind: Part, deps: { uses.z: db, uses.b: b/tap } }
      b: { kind: Part }
    runtime: { event_bus: b, external_deps: [{ name: db, contract: Part }] }
  `;
  const db = { wire: () => expect.unreachable(), close: () => expect.unreachable() };
  const start = (externals: Record<string, string>) => {
    const supplied = new Map(Object.entries(externals).map(([name, contract]) => [name, { contract, value: db }]));
    const { document, registry, options, inputs } = recorder(WITH_EXTERNAL, [], { externals: supplied });
    startDeployment(document, registry, options).deployment.close();
    return inputs;
  };

  test("a factory gets items and externals sorted by key, and the external is left alone", () => {
    const input = start({ db: "Part" }).get("a")!;
    expect(input.many("uses")).toEqual(["b's tap", db]);
    expect(input.dep("uses.z")).toBe(db);
  });

  test("the supplied externals must be the declared ones", () => {
    expect(() => start({})).toThrow('No value is supplied for the external "db"');
    expect(() => start({ db: "Other" })).toThrow('supplied as "Other"');
    expect(() => start({ db: "Part", more: "Part" })).toThrow('"more" is not in runtime.external_deps');
  });

  test.each([
    [{ kind: "" }, "needs a kind"],
    [{ kind: "Part" }, "already registered"],
    [{ kind: "K", deps: [{ name: "", type: "T" }] }, "no name"],
    [{ kind: "K", deps: [{ name: "a", type: "" }] }, "no type"],
    [{ kind: "K", deps: [{ name: "a.", type: "T" }] }, "end in a dot"],
    [
      {
        kind: "K",
        deps: [
          { name: "a", type: "T" },
          { name: "a", type: "T" },
        ],
      },
      "twice",
    ],
  ])("a registry refuses %j", (spec, reason) => {
    expect(() => recorder(FULL).registry.register({ ...spec, create: () => ({}) })).toThrow(reason);
  });
});

describe("schemes", () => {
  const expand = (value: string, schemes: BuilderOptions["schemes"]) => {
    const text = `version: v1\nresources: { a: { kind: Part, settings: { v: '${value}' } } }`;
    const { builder, document, inputs } = recorder(text, [], { schemes });
    builder.build(document);
    return inputs.get("a")!.settings();
  };

  test("a custom one is added, or replaces a built-in one", () => {
    const shout = (path: string) => ({ text: path.toUpperCase() });
    expect(
      expand(
        "${up:a} ${env:b} ${base}",
        new Map([
          ["up", shout],
          ["env", shout],
        ]),
      ),
    ).toEqual({ v: "A B /app" });
  });

  test.each(["${home}", "~/notes"])("a disabled one fails %s", (value) => {
    expect(() => expand(value, new Map([["home", null]]))).toThrow("disabled");
  });
});

describe("secrets", () => {
  function secretFrom(store: object, now = () => 0) {
    const text = `
      version: v1
      resources:
        a: { kind: Part, settings: { key: "\${secret:vault.KEY}" } }
        vault: { kind: secret.Store }
    `;
    const { builder, document, inputs } = recorder(text, [], { now }, [{ kind: "secret.Store", create: () => store }]);
    builder.deploy(document);
    return (inputs.get("a")!.settings() as { key: Secret }).key;
  }

  test("one prints as <secret> in every way", () => {
    const key = secretFrom(envStore(new Map([["KEY", "hunter2"]])));
    expect(key.reveal()).toBe("hunter2");
    expect([String(key), JSON.stringify(key), inspect(key)]).toEqual(["<secret>", '"<secret>"', "<secret>"]);
    expect(structuredClone(key)).toEqual({});
  });

  test("lookups are lazy; values and misses are cached for a minute, failures are not", () => {
    const answers = [new Error("down"), undefined, "one", "two"];
    let time = 0;
    const lookUp = () => {
      const answer = answers.shift();
      if (answer instanceof Error) throw answer;
      return answer;
    };
    const key = secretFrom({ lookUp }, () => time);
    expect(() => key.reveal()).toThrow("down");
    expect(() => key.reveal()).toThrow("has no secret");
    time = 59_999;
    expect(key.exists()).toBe(false);
    time = 60_000;
    expect([key.reveal(), key.reveal()]).toEqual(["one", "one"]);
  });

  test("a file store strips line ends and stays inside its folder", () => {
    const tree = FileTree.ofTexts({
      "keys/a": " k \r\n\n",
      "keys/big": "x".repeat(2 ** 20 + 1),
      outside: "no",
    }).withAll([
      ["keys/in", { kind: "link", target: "a" }],
      ["keys/out", { kind: "link", target: "../outside" }],
    ]);
    const store = fileStore(() => tree, "keys");
    expect(["a", "in", "none"].map((name) => store.lookUp!(name))).toEqual([" k ", " k ", undefined]);
    for (const name of ["../outside", "/outside", "out", "big"]) expect(() => store.lookUp!(name)).toThrow(name);
  });
});
