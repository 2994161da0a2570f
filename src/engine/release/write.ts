import { lineStart } from "../text/lines.ts";
import { quoted } from "./acl/canonical.ts";
import type { AclBody } from "./acl/tree.ts";
import {
  DEFAULT_PROTOCOL,
  type FieldValue,
  OCI_MANIFEST_TYPE,
  RELEASE_SCHEMA_ID,
  SECRETS_CAPABILITY,
} from "./contract.ts";
import type { SecretSlot, StorageModes } from "./manifest.ts";

export interface AclStyle {
  /** One level. */
  readonly indent: string;
  /** What stands between a name and its value. */
  readonly assign: string;
  readonly singleQuotes: boolean;
}

export type Values = Readonly<Record<string, FieldValue>>;

const USUAL_STYLE: AclStyle = { indent: "  ", assign: " = ", singleQuotes: false };

/** Not a digest, so that a draft cannot be admitted by oversight. */
const DIGEST_TO_FILL_IN = "sha256:FILL-IN";

/** Goes by the release's first attribute. */
export function aclStyleOf(text: string, release: AclBody | undefined): AclStyle {
  const first = release?.attributes[0];
  if (!first) return USUAL_STYLE;
  const assign = text.slice(first.name.end, first.value.start);
  return {
    indent: /^[ \t]*/.exec(text.slice(lineStart(text, first.name.start), first.name.start))![0],
    assign: /^ ?[=:] ?$/.test(assign) ? assign : USUAL_STYLE.assign,
    singleQuotes: text[first.value.start] === "'",
  };
}

export function writeValue(value: FieldValue, style: AclStyle): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") return `[${value.map((item) => writeValue(item, style)).join(", ")}]`;
  return style.singleQuotes && !/['\\\p{Cc}]/u.test(value) ? `'${value}'` : quoted(value);
}

export function blockLines(name: string, label: string | undefined, values: Values, style = USUAL_STYLE): string[] {
  return [
    label === undefined ? `${name} {` : `${name} ${writeValue(label, style)} {`,
    ...Object.entries(values).map(([key, value]) => style.indent + key + style.assign + writeValue(value, style)),
    "}",
  ];
}

/** A valid name for a slot that none of `taken` has: `OPENAI_API_KEY` gives `openai-api-key`. */
export function slotName({ destination }: SecretSlot, taken: readonly string[]): string {
  const words =
    destination
      .replace(/^\/run\/secrets\//, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? "") ? words : ["secret", ...words]).join("-").slice(0, 120);
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}

/** A new manifest in the usual order. It is admitted once its two digests are filled in. */
export function draftManifest(slots: readonly SecretSlot[], storage: StorageModes): string {
  const names: string[] = [];
  for (const slot of slots) names.push(slotName(slot, names));
  const capabilities = slots.length > 0 ? ["runtime.service", SECRETS_CAPABILITY] : ["runtime.service"];
  const paragraphs = [
    [`schema = "${RELEASE_SCHEMA_ID}"`, `protocol = "${DEFAULT_PROTOCOL}"`],
    [
      "# Fill in the digest of your image.",
      ...blockLines("artifact", undefined, { digest: DIGEST_TO_FILL_IN, media_type: OCI_MANIFEST_TYPE }),
    ],
    blockLines("entrypoint", undefined, { command: "/app/agent", args: [] }),
    blockLines("health", undefined, {
      transport: "http",
      port: 8080,
      readiness_path: "/ready",
      liveness_path: "/live",
      shutdown_grace_seconds: 30,
    }),
    blockLines("storage", undefined, storage),
    ...capabilities.map((name) => blockLines("capability", name, { level: 1 })),
    ...slots.map(({ target, destination }, index) => blockLines("secret", names[index], { target, destination })),
    [
      "# Fill in where the source is, and its digest.",
      ...blockLines("provenance", "source", { uri: "https://example.com/your-repository", digest: DIGEST_TO_FILL_IN }),
    ],
  ];
  return `agent_release {\n${paragraphs.map((lines) => lines.map((line) => `  ${line}\n`).join("")).join("\n")}}\n`;
}
