import { expect, test } from "vitest";
import { CORE_YAML } from "../yaml/dialects/core.ts";
import { parseYaml } from "../yaml/read.ts";
import { checkSchema } from "./check.ts";
import { type FormField, formOf } from "./form.ts";
import { anything, boolean, either, integer, list, map, record, required, text } from "./schema.ts";

const SCHEMA = record("A server.", {
  name: required(text("Its name.")),
  verbose: boolean("Says more.", { default: true }),
  login: text("How it logs in.", { secret: true }),
  output_key: text("Where the answer goes."),
  ports: list("Where it listens.", integer("A port.", { min: 1 })),
  headers: map("Sent along.", text()),
  limits: map("By client.", record(undefined, { calls: required(integer(undefined, { min: 1 })), note: text() })),
  prompt: either("Text or a file.", text(), record(undefined, { file: text() })),
  extra: anything(),
});

function form(source: string) {
  const { root } = parseYaml("a.yaml", source, CORE_YAML);
  return formOf(SCHEMA, root, { diagnostics: checkSchema(root!, SCHEMA, { code: String }) });
}

const at = (field: FormField, ...path: (string | number)[]) =>
  path.reduce((parent, step) => parent.children.find((child) => child.path.at(-1) === step)!, field);

test("keeps unset apart from false and from empty text", () => {
  expect(at(form("name: a"), "verbose")).toMatchObject({ value: undefined, at: undefined, default: true });
  expect(at(form("verbose: false"), "verbose")).toMatchObject({ value: "false", at: { start: 9, end: 14 } });
  expect(at(form('name: ""'), "name")).toMatchObject({ value: "", required: true });
});

test("puts each diagnostic on the innermost field that it lies on", () => {
  const root = form("name: a\nports: [80, 0]\nnmae: b\nlimits: { web: {} }");
  expect(at(root, "ports", 1).fault?.message).toBe("ports[1] must be at least 1.");
  expect(at(root, "nmae").fault?.message).toContain("Unknown field");
  expect(at(root, "limits", "web").fault?.message).toContain('"calls" is missing');
  expect([root.fault, at(root, "ports").fault, at(root, "ports", 0).fault]).toEqual([undefined, undefined, undefined]);
});

test.each([
  "login: hunter2",
  "login: [hunter2]",
  "login: ${env:USER}hunter2",
  "headers: { Authorization: Bearer hunter2 }",
  "extra: { api_key: { value: hunter2 } }",
  "password: hunter2",
  "extra: [--api-key, hunter2]",
  "name: https://me:hunter2@example.com",
])("never holds the secret of %s", (source) => {
  const sent = JSON.stringify(form(source));
  expect(sent).not.toContain("hunter2");
  expect(sent).toContain('"concealed":true');
});

test("shows references, and fields that the schema knows as plain", () => {
  const root = form("login: ${env:KEY}\noutput_key: answer\nheaders: { Authorization: 'Bearer ${env:KEY}' }");
  expect(at(root, "login")).toMatchObject({ secret: true, value: "${env:KEY}" });
  expect(at(root, "output_key").value).toBe("answer");
  expect(at(root, "headers", "Authorization").value).toBe("Bearer ${env:KEY}");
});

test("takes its shape from the text where the schema leaves it open", () => {
  const root = form("prompt: { file: a.txt }\nextra: { __proto__: [1, true] }\nports: none");
  expect(at(root, "prompt")).toMatchObject({ type: "record", doc: "Text or a file." });
  expect(at(root, "extra", "__proto__").children.map(({ type }) => type)).toEqual(["number", "boolean"]);
  expect(at(root, "extra").entries).toEqual({});
  expect(at(root, "ports")).toMatchObject({ type: "text", value: "none" });
});

test("says what can be added", () => {
  const root = form("ports: [80]");
  expect(at(root, "ports").next).toMatchObject({ path: ["ports", 1], type: "integer", at: undefined });
  expect(at(root, "limits").entries).toEqual({ blank: { calls: 1 } });
  expect(structuredClone(root)).toEqual(root);
});
