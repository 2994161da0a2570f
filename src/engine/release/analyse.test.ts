import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nearestConfig } from "../config/config.ts";
import { FileTree } from "../files/tree.ts";
import { analyseRelease, checkIdentity } from "./analyse.ts";
import { compareManifests } from "./difference.ts";
import { startsAsRelease } from "./recognise.ts";
import { readRuntime } from "./runtime.ts";
import { admit, analyse, SAMPLE, sampleWith } from "./testing/sample.ts";

const { identity, canonical, manifest } = admit(SAMPLE);
const withField = (name: string, value: string) => sampleWith(new RegExp(`\\b${name} = .*`), `${name} = ${value}`);
const beforeProvenance = (block: string) => sampleWith("provenance", `${block}\nprovenance`);
const ofBytes = (bytes: Uint8Array) => analyseRelease("a.acl", { kind: "file", bytes, executable: false });

function firstError(text: string) {
  const { admitted, diagnostics } = analyse(text);
  expect(admitted).toBeUndefined();
  return `${diagnostics[0]!.code.replace("a3s.code.agent_release.", "")} ${diagnostics[0]!.message}`;
}

describe("the identity", () => {
  test("is the SHA-256 of the canonical text", () => {
    expect(analyse(SAMPLE).diagnostics).toEqual([]);
    expect(canonical).toMatch(/^agent_release \{\n {2}protocol = "a3s.code.agent.v1"\n {2}schema = /);
    expect(canonical).toContain('  entrypoint {\n    args = ["--config", "/app/deploy.yaml"]\n    command = "/app/');
    expect(identity).toBe(`sha256:${createHash("sha256").update(canonical).digest("hex")}`);
  });

  test("sorts a set bytewise within the positions that it holds", () => {
    const text = beforeProvenance(
      ["a2", "a.b", "a10", "a-b", "a"].map((name) => `capability "${name}" {level=1}`).join(""),
    );
    const labels = [...admit(text).canonical.matchAll(/^ {2}\w+ "(.*)"/gm)].map((match) => match[1]);
    expect(labels.join(" ")).toBe("a a-b openai-api-key a.b a10 a2 runtime.service secrets.external source");
    expect(analyse(text).diagnostics.map(({ code }) => code)).toEqual(["release.block_order"]);
  });

  test("keeps unknown escapes as written", () => {
    const { canonical: text } = admit(withField("args", String.raw`["\u0041", 'a\\b\'', "\"配"]`));
    expect(text).toContain(String.raw`args = ["\\u0041", "a\\\\b'", "\"配"]`);
  });

  test("can be pinned", () => {
    expect(checkIdentity(admit(SAMPLE), identity)).toEqual([]);
    expect(checkIdentity(admit(withField("port", "1")), identity)).toMatchObject([
      { code: "release.identity_mismatch" },
    ]);
  });
});

test.each([
  [withField("port", ".909E+4"), ""],
  [withField("transport", "\n http"), ""],
  [`\uFEFF${SAMPLE.replaceAll("\n", "\r\n").replaceAll('"', "'").replaceAll(" = ", ": ")}`, ""],
  [withField("port", "9090;"), "acl.ignored_character"],
  [withField("shutdown_grace_seconds", "20m # minutes"), "acl.ignored_token"],
  [withField("args", '["--config" "/app/deploy.yaml",]'), "acl.missing_comma"],
  [withField("port", "null port = 9090"), "acl.duplicate_attribute"],
  [withField("transport", '"http'), "acl.unterminated_string"],
  [withField("port", "9090 /* main */"), "acl.comment"],
  [SAMPLE.slice(0, -2), "acl.brace"],
  [sampleWith("health {", "health {{"), "acl.brace"],
])("keeps the identity of a lenient spelling, %#", (text, code) => {
  const { admitted, diagnostics } = analyse(text);
  expect(admitted?.identity).toBe(identity);
  expect(diagnostics.map((each) => each.code).join()).toBe(code);
});

test.each([
  [SAMPLE.padEnd(65_537), "parse acl.limit.document_bytes"],
  [`#${"配".repeat(2731)}\n${SAMPLE}`, "parse acl.limit.token_bytes"],
  [withField("args", "[".repeat(7)), "parse acl.limit.nesting_depth"],
  ['a "x" '.repeat(9), "parse acl.limit.nesting_depth"],
  [withField("args", `[${"a ".repeat(257)}]`), "parse acl.limit.collection_items"],
  [`${SAMPLE}}`, "parse acl.parse.unexpected_token"],
  ["a = [", "parse acl.parse.unexpected_eof"],
  [sampleWith("port =", "the port ="), "parse acl.parse.expected_token"],
  ["", "schema acl.schema.block_count"],
  ["a = 1\na { a = 2 }", "schema acl.schema.duplicate_attribute"],
  [sampleWith("port = 9090", ""), "schema acl.schema.missing_attribute"],
  [withField("port", "9090 __proto__ = 1"), "schema acl.schema.unknown_attribute"],
  [withField("port", '"9090"'), "schema acl.schema.value_type"],
  [beforeProvenance("constructor {}"), "schema acl.schema.unknown_block"],
  [sampleWith("health {", 'health "x" {'), "schema acl.schema.label_count"],
  [withField("schema", "other"), "unsupported_contract"],
  [withField("protocol", '"a3s.code.agent.v65536"'), "invalid_field agent_release.protocol"],
  [withField("command", '"/a\u3000b"'), "invalid_field agent_release.entrypoint.command"],
  [withField("args", String.raw`["a\tb"]`), "invalid_field agent_release.entrypoint.args"],
  [withField("port", "9090e"), "invalid_field agent_release.health.port"],
  [withField("readiness_path", '"/a/../b"'), "invalid_field agent_release.health.readiness_path"],
  [withField("readiness_path", '"/live"'), "invalid_field agent_release.health.liveness_path"],
  [withField("target", "file"), "invalid_field agent_release.secret.destination"],
  [withField("uri", '"https://me@example.com"'), "invalid_field agent_release.provenance.uri"],
  [sampleWith("secrets.external", "other"), "invalid_field agent_release.capability.name"],
  [sampleWith("runtime.service", "secrets.external"), "duplicate_capability"],
  [beforeProvenance('secret "b" { target = environment, destination = OPENAI_API_KEY }'), "duplicate_secret"],
])("stops where the reference does, %#", (text, start) => {
  expect(firstError(text).slice(0, start.length)).toBe(start);
});

test("reports at most 20 errors and repeats no value", () => {
  const { diagnostics } = analyse(beforeProvenance('capability "Hunter" { level = 70707 }\n'.repeat(30)));
  expect(diagnostics).toHaveLength(20);
  expect(JSON.stringify(diagnostics)).not.toMatch(/Hunter|70707/);
});

test("survives nesting that stray brackets hide from the budget", () => {
  expect(admit(withField("port", `${"{]a=".repeat(9000)}1${"}".repeat(9000)} port = 9090`)).identity).toBe(identity);
  expect(firstError(`a = ${"[{]]}".repeat(13_000)}`)).toContain("unexpected_eof");
});

test("verifies the runtime of drydock.yaml, numbering capabilities by name", () => {
  const runtimeOf = (text: string) => readRuntime(nearestConfig(FileTree.ofTexts({ "drydock.yaml": text }), ""));
  const result = analyse(SAMPLE, runtimeOf("runtime: { capabilities: { runtime.service: 2 } }").runtime);
  expect(result.compatibility?.capabilities.map(({ met }) => met)).toEqual([true, false]);
  expect(result.diagnostics[0]!.message).toContain("index 1");
  expect(structuredClone(result).admitted?.identity).toBe(identity);
  const newer = analyse(SAMPLE, runtimeOf("runtime: { protocol: a3s.code.agent.v2 }").runtime);
  expect(newer.diagnostics.map(({ code }) => code)).toEqual(["a3s.code.agent_release.incompatible_protocol"]);
  expect(runtimeOf("runtime: { protocol: v1, capabilities: { A: 0 } }").diagnostics).toHaveLength(3);
});

test("recognises a release by its first block", () => {
  const texts = [SAMPLE, "agent_release", "agent_release = 1", "other { agent_release {} }", ""];
  expect(texts.map(startsAsRelease)).toEqual([true, true, false, false, false]);
});

describe("for any input", () => {
  const pieces = fc.constantFrom(
    ..."{}[](),=:\"'\\#/\n\r +-.1配;".split(""),
    "a ",
    "true",
    "agent_release ",
    "health ",
  );
  const printable = fc.string({ unit: "grapheme" }).filter((text) => !/\p{Cc}/u.test(text));

  test("the parser ends without throwing", () => {
    const spliced = fc
      .tuple(fc.nat(SAMPLE.length), fc.nat(40), fc.string({ unit: pieces, maxLength: 60 }))
      .map(([at, cut, text]) => new TextEncoder().encode(SAMPLE.slice(0, at) + text + SAMPLE.slice(at + cut)));
    fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), spliced), (bytes) => {
        const { admitted, diagnostics } = ofBytes(bytes);
        expect(diagnostics.some(({ severity }) => severity === "error")).toBe(!admitted);
      }),
    );
  });

  test("canonical text is a fixed point", () => {
    fc.assert(
      fc.property(fc.array(printable), (args) => {
        const first = admit(withField("args", JSON.stringify(args)));
        expect(first.manifest.entrypoint.fields.args.value).toEqual(args);
        expect(admit(first.canonical).canonical).toBe(first.canonical);
      }),
    );
  });

  test("formatting never changes the identity", () => {
    const gaps = fc.infiniteStream(fc.constantFrom("\n", "\r\n", "\n\n\t", " # 配 {\n", "// x = 1\r\n"));
    fc.assert(
      fc.property(gaps, fc.infiniteStream(fc.boolean()), (gap, coin) => {
        const text = SAMPLE.replace(/(?<=\{\n)(?: +\w+ = .*\n)+/g, (lines) =>
          coin.next().value
            ? lines
            : lines
                .split(/(?<=\n)/)
                .reverse()
                .join(""),
        )
          .replace(
            /runtime\.service([^]*)secrets\.external/,
            coin.next().value ? "$&" : "secrets.external$1runtime.service",
          )
          .replace(/"(.*?)"/g, coin.next().value ? "$&" : "'$1'")
          .replace(/ = /g, () => (coin.next().value ? "=" : `:${gap.next().value}`))
          .replace(/\n/g, () => gap.next().value);
        expect(admit(text).identity).toBe(identity);
        expect(compareManifests(manifest, admit(text).manifest).kind).toBe("formatting");
      }),
    );
  });

  test("changing any field changes the identity, and the difference names it", () => {
    const changes: [path: string, old: string | RegExp, replacement: (n: number) => string][] = [
      ["protocol", "agent.v1", (n) => `agent.v${n}`],
      ["artifact.digest", "aaaa", String],
      ["entrypoint.command", "/app/support", (n) => `/${n}`],
      ["entrypoint.args", "--config", String],
      ["health.port", "9090", String],
      ["health.readiness_path", "/ready", (n) => `/${n}`],
      ["health.liveness_path", '/live"', (n) => `/${n}"`],
      ["health.shutdown_grace_seconds", "20", String],
      ["storage.workspace", "ephemeral", () => "read_only"],
      ["storage.cache", "none", () => "ephemeral"],
      ["storage.persistent_data", '"external', () => '"none'],
      ['capability "runtime.service".level', "level = 1", (n) => `level = ${n}`],
      ['capability "runtime.service".level', "runtime.service", (n) => `a${n}`],
      ['secret "openai-api-key".target', "openai-api-key", (n) => `a${n}`],
      ['secret "openai-api-key".target', /"environment"[^]*?KEY"/, (n) => `file destination = "/run/secrets/${n}"`],
      ['secret "openai-api-key".destination', "OPENAI", (n) => `A${n}`],
      ['provenance "source".uri', '"source"', (n) => `"a${n}"`],
      ['provenance "source".uri', "example.com", (n) => `a${n}.example`],
      ['provenance "source".digest', "bbbb", String],
    ];
    fc.assert(
      fc.property(fc.constantFrom(...changes), fc.integer({ min: 1000, max: 3600 }), ([path, old, replacement], n) => {
        const changed = admit(sampleWith(old, replacement(n)));
        expect(changed.identity).not.toBe(identity);
        expect(compareManifests(manifest, changed.manifest).fields.map((each) => each.path)).toContain(path);
      }),
    );
  });

  test("the difference is one of formatting exactly if the identities agree", () => {
    const blocks = [...SAMPLE.matchAll(/^ {2}\w+ [^=\n]*\{[^}]*\}\n/gm)].map(([block]) => block);
    const head = SAMPLE.slice(0, SAMPLE.indexOf("  artifact"));
    fc.assert(
      fc.property(fc.nat(blocks.length - 1), fc.nat(blocks.length - 1), (a, b) => {
        const moved = admit(`${head}${blocks.with(a, blocks[b]!).with(b, blocks[a]!).join("")}}`);
        expect(compareManifests(manifest, moved.manifest).kind).toBe(
          moved.identity === identity ? "formatting" : "sequence",
        );
      }),
    );
  });
});
