import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FileTree } from "../../engine/files/tree.ts";
import { LIMITS } from "../../engine/limits.ts";
import { PYYAML } from "../../engine/yaml/dialects/pyyaml.ts";
import { parseYaml } from "../../engine/yaml/read.ts";
import { leavesOf } from "../testing/trees.ts";
import { blankSecrets, maskSecrets } from "./blank.ts";
import { findSecrets } from "./find.ts";
import type { SecretKnowledge } from "./finding.ts";
import { mentionedStoreFolders } from "./stores.ts";

const PEM = "-----BEGIN PRIVATE KEY-----\nMARKMARKMARKMARKMARK\nMARK==\n-----END PRIVATE KEY-----\n";

/** Also checks that no finding or mask shows the mark, and that nothing is found a second time. */
function blanked(file: string, text: string, knowledge?: SecretKnowledge) {
  const tree = FileTree.ofTexts({ [file]: text });
  const findings = findSecrets(tree, knowledge);
  const clean = blankSecrets(tree, findings);
  expect(JSON.stringify(findings) + maskSecrets(file, text, knowledge)).not.toContain("MARK");
  expect(findSecrets(clean)).toEqual([]);
  return clean.text(file);
}

const YAML: [before: string, after: string][] = [
  ["api_key: MARK # why", 'api_key: "" # why'],
  ["X-Api-Key: 'MARK''s'\napiKey: \"MARK\\\"\"\nAPIKEY2: MARK", 'X-Api-Key: \'\'\napiKey: ""\nAPIKEY2: ""'],
  ["a: { token: MARK, b: 1, cookie: [MARK, 'MARK'] }", 'a: { token: "", b: 1, cookie: ["", \'\'] }'],
  ["password: 1234\nb: 1", 'password: ""\nb: 1'],
  ["secret: |\n  MARK\n\n  MARK\nb: 1", 'secret: ""\nb: 1'],
  ["secret: MARK\n  MARK\nb: 1", 'secret: ""\nb: 1'],
  ["a: &shared MARK\ntoken: *shared", 'a: &shared ""\ntoken: *shared'],
  ["a: &base { token: MARK }\nb: { <<: *base, token: MARK }", 'a: &base { token: "" }\nb: { <<: *base, token: "" }'],
  ["token: MARK\ntoken: MARK", 'token: ""\ntoken: ""'],
  ["token:\n- MARK\n- MARK", 'token:\n- ""\n- ""'],
  ["api_key:\n  env: sk-MARK", 'api_key:\n  env: ""'],
  ["token: MARK${env:A}MARK", "token: ${env:A}"],
  ["token: ${A:-MARK}", 'token: ""'],
  ["- { id: a, secret: yes, default: MARK }", '- { id: a, secret: yes, default: "" }'],
  ["- default: MARK\n  type: secret", '- default: ""\n  type: secret'],
  ["url: https://me:MARK@MARK@host/a?v=1&api_key=MARK", "url: https://host/a?v=1&api_key="],
  ["url: redis://:MA/RKMARK@host\nb: https://MARK@host", "url: redis://host\nb: https://host"],
  ["a: 1 # token: MARK\n# password: |\n#   MARK\nb: 2", 'a: 1 # token: ""\n# password: |\n#   \nb: 2'],
  ["# the old api_key: MARK-1 stopped working\na: 1", "# the old api_key:  stopped working\na: 1"],
  ["args: [--token, MARK, --api-key=MARK-1]", 'args: [--token, "", --api-key=]'],
  ["run: 'curl -H \"Authorization: Bearer MARK\" host'", "run: 'curl -H \"Authorization: \" host'"],
  ["env: [{ name: API_KEY, value: MARK }]", 'env: [{ name: API_KEY, value: "" }]'],
];

describe("YAML and JSON", () => {
  test.each(YAML)("%j", (before, after) => {
    expect(blanked("a.yaml", before)).toBe(after);
    expect(blanked("a.yaml", before.replaceAll("\n", "\r\n"))).toBe(after.replaceAll("\n", "\r\n"));
    expect(parseYaml("a.yaml", after, PYYAML).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test.each([
    "api_key: ${env:KEY}\ntoken: ${secret:store.a/b}\nAuthorization: Bearer ${options.token}",
    "api_key_env: KEY\nmax_tokens: 5\nmonkey: a\nsecret: true\ntoken:\npassword: <redacted>\nkey: 1",
    "api_key:\n  env: OPENAI_API_KEY",
    "secret:\n  kind: secret.Store\n  impl: env",
    "url: https://host:8080/@me\nrepo: ssh://git@host/a\ndb: pg://${env:USER}:${env:PASS}@host",
    "# Note the key: it opens the door\nprompt: 'The secret: practise daily.'",
    "script: |\n  const token = readToken();\n  return { token: token };",
  ])("leaves %j alone", (text) => expect(blanked("a.yaml", text)).toBe(text));

  test("JSON stays JSON, with its byte order mark", () => {
    const json = { password: 123456, inner: '{"api_key": "MARK"}', pem: PEM };
    const tree = FileTree.ofTexts({ "a.json": `\uFEFF${JSON.stringify(json, null, "\t")}` });
    const clean = blankSecrets(tree, findSecrets(tree));
    expect(clean.file("a.json")!.bytes[0]).toBe(0xef);
    expect(JSON.parse(clean.text("a.json")!)).toEqual({
      password: "",
      inner: '{"api_key": ""}',
      pem: PEM.replace(/MARK.*/g, ""),
    });
  });

  test("any text under a secret key goes, whether or not the file parses", () => {
    const property = fc.property(fc.string(), fc.boolean(), (text, broken) => {
      const end = broken ? "\n]" : "";
      const value = JSON.stringify(`MARK${text.replaceAll("$", "")}MARK`);
      expect(blanked("a.yaml", `a: [{"token": ${value}, b: 1}]${end}`)).toBe(`a: [{"token": "", b: 1}]${end}`);
    });
    fc.assert(property);
  });

  test("a finding has its line and reason, and a mask keeps the rest", () => {
    const text = "a: 1\ntoken: 'MARK'\nurl: https://a:MARK@host\n";
    expect(findSecrets(FileTree.ofTexts({ "a.yaml": text })).map(({ reason, span }) => [reason, span?.line])).toEqual([
      ["secret-key", 2],
      ["url-credentials", 3],
    ]);
    expect(maskSecrets("a.yaml", text)).toBe("a: 1\ntoken: '••••'\nurl: https://••••@host\n");
  });
});

describe("what the formats know", () => {
  const text = "greeting: Hello MARK\nlist: [a]\ncount: 3\n";
  const place = { file: "a.yaml", path: ["greeting"] };

  test("places and literals", () => {
    const after = 'greeting: ""\nlist: [a]\ncount: 3\n';
    expect(blanked("a.yaml", text, { places: [place] })).toBe(after);
    expect(blanked("a.yaml", `${text}]`, { places: [place] })).toBe(`${after}]`);
    expect(blanked("a.yaml", text, { literals: [{ file: "a.yaml", start: 10, end: 20 }] })).toBe(after);
  });

  test("every text value, or the whole file if it is broken", () => {
    const knowledge = { places: [{ file: "a.yaml" }] };
    expect(blanked("a.yaml", text, knowledge)).toBe('greeting: ""\nlist: [""]\ncount: 3\n');
    expect(blanked("a.yaml", `${text}]`, knowledge)).toBeUndefined();
  });

  test("an answer whose key was renamed is not let through", () => {
    expect(blanked("a.yaml", "hello: MARK", { places: [place] })).toBe('hello: ""');
    expect(blanked("a.yaml", "hello: MARK\n]", { places: [place] })).toBeUndefined();
  });

  test("plain keys", () => {
    const tree = FileTree.ofTexts({ "a.yaml": "output_key: a", "b.yaml": "output_key: a\n]" });
    expect(findSecrets(tree)).toHaveLength(2);
    expect(findSecrets(tree, { isPlain: (_, path) => path.at(-1) === "output_key" })).toEqual([]);
  });
});

describe("text that does not parse", () => {
  test.each(YAML.filter(([before]) => !/^(args|env):/.test(before)))("%j in a broken file", (before) => {
    expect(blanked("a.yaml", `${before}\n]\nkept: here\n`)).toMatch(/^(?!.*MARK).*kept: here\n$/s);
  });

  test.each([
    ["a.yaml", 'token: "MARK\n  MARK\nb: 1', 'token: ""\n  \nb: 1'],
    ["a.yaml", "token: MARK\n   b: 1\napi_key:\n  env: KEY", 'token: ""\n   b: 1\napi_key:\n  env: KEY'],
    ["a.json", '{"api_key": {"env": "KEY"}, "token": "MARK" "b": 1', '{"api_key": {"env": "KEY"}, "token": "" "b": 1'],
    ["a.acl", 'secret "a" {\n  api_key = "MARK"\n}', 'secret "a" {\n  api_key = ""\n}'],
    ["a.toml", 'secret = """MARK\nMARK"""\nb = 1', 'secret = """\n"""\nb = 1'],
    ["a.tf", "secret = <<END\nMARK\nEND\nb = 1", "secret = <<END\n\nEND\nb = 1"],
    ["a.sh", "export API_KEY=MARK\nrun --token MARK-123 now", 'export API_KEY=""\nrun --token  now'],
    ["a.py", 'api_key: str = "MARK"\ntoken = read()\nkey = "name"', 'api_key: str = ""\ntoken = read()\nkey = "name"'],
    ["a.md", "Key: be brief.\n\n    api_key: sk-MARK", "Key: be brief.\n\n    api_key: "],
  ])("%s: %j", (file, before, after) => expect(blanked(file, before)).toBe(after));
});

test.each(['token: "_"', "token: _", "{token: _}", "token: [_]", "--token _1", "a://b?token=_"])(
  "a value of many megabytes in %s is found",
  (line) => {
    const tree = FileTree.ofTexts({ "a.txt": line.replace("_", "x".repeat(12_000_000)) });
    expect(blankSecrets(tree, findSecrets(tree)).text("a.txt")!.length).toBeLessThan(20);
  },
);

describe("whole files", () => {
  test("are left out, also behind links", () => {
    const secret = [
      ".env",
      "a/.env.local",
      "prod.env",
      ".env copy",
      ".env-old",
      ".envrc",
      "a/server.pem",
      "id_rsa",
      ".git/config",
      "a/.core.git/HEAD",
      "vault/a/b",
      "real",
    ];
    const tree = FileTree.ofTexts({
      ...Object.fromEntries(secret.map((path) => [path, path.endsWith("pem") ? PEM : "MARK"])),
      ".env.example": "API_KEY=\n",
      "vaulted.txt": "",
    }).with("b/.env", { kind: "link", target: "../real" });
    const findings = findSecrets(tree, { storeFolders: ["./vault/"] });
    expect(findings).toHaveLength(secret.length);
    expect(leavesOf(blankSecrets(tree, findings))).toEqual([".env.example", "a/", "b/.env", "vault/a/", "vaulted.txt"]);
    expect(maskSecrets(".env", "A=MARK")).toBe("••••\n");
  });

  test.each([
    ["too large to analyse", (text: string) => Buffer.from(`${"x".repeat(LIMITS.analysedFileBytes)}\n${text}`)],
    ["Latin-1", (text: string) => Buffer.from(`é: 1\n${text}`, "latin1")],
    ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("a file that is %s is left out only if it holds a secret", (_, encode) => {
    const found = (text: string) =>
      findSecrets(FileTree.empty.with("a.yaml", { kind: "file", bytes: encode(text), executable: false }));
    expect([found("token: MARK"), found("a: 1")]).toEqual([[{ file: "a.yaml", reason: "secret-key" }], []]);
  });
});

test.each([
  ["a/deploy.yaml", "resources: [\n  v: {kind: secret.Store, impl: file, settings: {base: vault}}\n", true],
  ["a/deploy.yaml.bak", "v:\r\n  kind: secret.Store\r\n  settings:\r\n    base: ${base:vault} # keys\r\n", true],
  ["a/deploy.json", '{"v": {"kind": "secret.Store" "settings": {"base": "./vault"', true],
  ["a/deploy.yaml", "v: {kind: secret.Store, impl: env}\nw: {kind: app.Thing, settings: {base: vault}}\n", false],
  ["a/README.md", "kind: secret.Store\nbase: vault\n", false],
])("a store counts though its deployment cannot be read: %s %j", (file, text, isStore) => {
  const tree = FileTree.ofTexts({ [file]: text, "a/vault/openai": "MARK" });
  const findings = findSecrets(tree, { storeFolders: mentionedStoreFolders(tree) });
  expect(findings).toEqual(isStore ? [{ file: "a/vault/openai", reason: "file-store" }] : []);
});

test("a search of some files finds in them what a search of all does", () => {
  const tree = FileTree.ofTexts({ "a.yaml": "token: MARK", "b.yaml": "token: MARK", "store/c.yaml": "a: 1" }).with(
    "link.yaml",
    { kind: "link", target: "b.yaml" },
  );
  const knowledge = { storeFolders: ["store"] };
  const [, ...others] = findSecrets(tree, knowledge);
  expect(others.map(({ file }) => file)).toEqual(["b.yaml", "store/c.yaml"]);
  expect(findSecrets(tree, knowledge, ["link.yaml", "store/c.yaml"])).toEqual(others);
});
