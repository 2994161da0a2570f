import { expect, test } from "vitest";
import { applyEdits } from "../text/edit.ts";
import { compareManifests } from "./difference.ts";
import { editRelease, type ReleaseChange } from "./edit.ts";
import { admit, analyse, SAMPLE, sampleWith } from "./testing/sample.ts";
import { draftManifest } from "./write.ts";

const edited = (text: string, change: ReleaseChange) => applyEdits(text, editRelease(text, change)!);
const SLOT = { target: "environment", destination: "OPENAI_API_KEY" } as const;
const STYLES = [
  SAMPLE,
  SAMPLE.replaceAll("\n", "\r\n").replaceAll("  ", "\t").replaceAll('"', "'").replaceAll(" = ", ": "),
];

test("sets a value and nothing else", () => {
  expect(edited(SAMPLE, { op: "set", block: "health", name: "port", value: 1 })).toBe(sampleWith("9090", "1"));
  const args = ['a"b\\', "it's"];
  for (const text of STYLES) {
    const { manifest } = admit(edited(text, { op: "set", block: "entrypoint", name: "args", value: args }));
    expect(manifest.entrypoint.fields.args.value).toEqual(args);
  }
});

test("adds an attribute that is missing", () => {
  const change = { op: "set", block: "health", name: "transport", value: "http" } as const;
  expect(edited(sampleWith('    transport = "http"\n', ""), change)).toBe(SAMPLE);
});

test.each(STYLES)("a new slot brings its capability, in the file's style, %#", (text) => {
  const withoutSlot = edited(text, { op: "remove", block: "secret", label: "openai-api-key" });
  const bare = edited(withoutSlot, { op: "remove", block: "capability", label: "secrets.external" });
  expect(compareManifests(admit(text).manifest, admit(bare).manifest)).toMatchObject({
    kind: "fields",
    regrouped: false,
  });
  expect(edited(bare, { op: "add", block: "secret", label: "openai-api-key", values: SLOT })).toBe(text);
});

test("declines what it cannot do safely", () => {
  expect(editRelease(`${SAMPLE}}`, { op: "set", name: "protocol", value: "x" })).toBeUndefined();
  expect(editRelease(SAMPLE, { op: "add", block: "secret", label: "openai-api-key", values: SLOT })).toBeUndefined();
});

test("a draft lacks only its digests", () => {
  const slots = [
    SLOT,
    { target: "file", destination: "/run/secrets/openai/api.key" },
    { ...SLOT, destination: "_1" },
  ] as const;
  const draft = draftManifest(slots, { workspace: "read_only", cache: "none", persistent_data: "none" });
  expect(analyse(draft).diagnostics.map(({ message }) => message.split(" ")[0])).toEqual([
    "agent_release.artifact.digest",
    "agent_release.provenance.digest",
  ]);
  const { manifest } = admit(draft.replaceAll("FILL-IN", "0".repeat(64)));
  expect(manifest.secret.map(({ label }) => label)).toEqual(["openai-api-key", "openai-api-key-2", "secret-1"]);
});
