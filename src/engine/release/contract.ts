import { type Diagnostic, error, type Place } from "../text/diagnostic.ts";
import { utf8Length } from "../text/utf8.ts";

// The closed schema and the rule of every field. It drives admission, completion, hover and forms.
// Blocks stand in their usual order, and fields in the order in which the reference checks them.

export const RELEASE_SCHEMA_ID = "a3s.code.agent-release.v1";
export const DEFAULT_PROTOCOL = "a3s.code.agent.v1";
export const OCI_MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json";
/** A release with a secret slot must require it. */
export const SECRETS_CAPABILITY = "secrets.external";
export const MAX_LEVEL = 65_535;

export type FieldValue = string | number | readonly string[];

interface Rule<Type extends string, Value> {
  readonly type: Type;
  readonly doc: string;
  /** Completes "… must be". */
  readonly expected: string;
  readonly choices?: readonly string[];
  /** `sibling` gives another string of the same block. */
  readonly accepts: (value: Value, sibling?: (name: string) => FieldValue | undefined) => boolean;
}

export type TextRule = Rule<"string", string>;
export type FieldRule =
  | TextRule
  | (Rule<"number", number> & { readonly min: number; readonly max: number })
  | Rule<"list", readonly string[]>;

export interface BlockRule {
  readonly doc: string;
  readonly required: boolean;
  /** A block with a label is a member of a set: there may be many, in any order. Any other stands once. */
  readonly label?: TextRule & { readonly name: string };
  /** All are required. */
  readonly fields: Readonly<Record<string, FieldRule>>;
  readonly blocks?: Readonly<Record<string, BlockRule>>;
}

function text(doc: string, expected: string, accepts: TextRule["accepts"]): TextRule {
  return { type: "string", doc, expected, accepts };
}

function oneOf(doc: string, ...choices: readonly string[]): TextRule {
  const expected = choices.map((each) => `"${each}"`).join(" or ");
  return { ...text(doc, expected, (value) => choices.includes(value)), choices };
}

function upTo(doc: string, max: number): FieldRule {
  const accepts = (value: number): boolean => Number.isInteger(value) && value >= 1 && value <= max;
  return { type: "number", doc, min: 1, max, expected: `a whole number from 1 to ${max}`, accepts };
}

function fits(value: string, pattern: RegExp, maxBytes: number): boolean {
  return utf8Length(value) <= maxBytes && pattern.test(value);
}

function isCleanPath(value: string, pattern: RegExp): boolean {
  return fits(value, pattern, 256) && !/\/\.\.?(\/|$)/.test(value);
}

function isUri(value: string): boolean {
  if (!fits(value, /^[!-~]+$/, 2048) || /[?#]/.test(value) || !URL.canParse(value)) return false;
  const { protocol, username, password, hostname, pathname } = new URL(value);
  if (username !== "" || password !== "") return false;
  return protocol === "https:" ? hostname !== "" : protocol === "urn:" && pathname !== "";
}

const digest = (doc: string): TextRule =>
  text(doc, "sha256: and 64 lowercase hexadecimal digits", (value) => /^sha256:[0-9a-f]{64}$/.test(value));

const dottedName = (doc: string): TextRule =>
  text(doc, "at most 128 of a-z, 0-9, - and dots, with a letter at the start and after each dot", (value) =>
    fits(value, /^[a-z][a-z0-9-]*(\.[a-z][a-z0-9-]*)*$/, 128),
  );

const HEALTH_PATH = /^(\/[\w.~-]+)+$/;
const HEALTH_PATH_FORM = "an absolute path of at most 256 letters, digits and - . _ ~, with no empty, . or .. segment";

export const PROTOCOL = text(
  "The protocol that the agent speaks. A runtime must offer exactly this one.",
  "a3s.code.agent.v and a number from 1 to 65535, with no leading zero",
  (value) => Number(/^a3s\.code\.agent\.v([1-9]\d*)$/.exec(value)?.[1]) <= 65_535,
);
export const CAPABILITY_NAME = dottedName("The name under which a runtime offers the capability.");
export const IDENTITY = digest("The SHA-256 of a release's canonical text.");

export const RELEASE_BLOCKS = {
  artifact: {
    doc: "The container image, pinned by its digest.",
    required: true,
    fields: {
      digest: digest("The digest of the image's manifest. A tag is not accepted."),
      media_type: oneOf("The kind of manifest that the digest names.", OCI_MANIFEST_TYPE),
    },
  },
  entrypoint: {
    doc: "How the agent is started inside the image.",
    required: true,
    fields: {
      command: text(
        "The program to run, as a path in the container.",
        "an absolute path of at most 1,024 bytes, with no white space or control character",
        (value) => fits(value, /^\/[^\p{White_Space}\p{Cc}]*$/u, 1024),
      ),
      args: {
        type: "list",
        doc: "The program's arguments, in order. The list may be empty.",
        expected: "at most 64 strings, each of at most 4,096 bytes with no control character",
        accepts: (items) => items.length <= 64 && items.every((item) => fits(item, /^\P{Cc}*$/u, 4096)),
      },
    },
  },
  health: {
    doc: "How a runtime probes the agent, and how long it waits for it to stop.",
    required: true,
    fields: {
      transport: oneOf("How the probes are sent.", "http"),
      port: upTo("The port that answers the probes.", 65_535),
      readiness_path: text("Answers once the agent can take work.", HEALTH_PATH_FORM, (value) =>
        isCleanPath(value, HEALTH_PATH),
      ),
      liveness_path: text(
        "Answers for as long as the agent is alive.",
        `${HEALTH_PATH_FORM}, and differ from readiness_path`,
        (value, sibling) => isCleanPath(value, HEALTH_PATH) && value !== sibling?.("readiness_path"),
      ),
      shutdown_grace_seconds: upTo("The time that the agent has to finish once it is told to stop.", 3600),
    },
  },
  storage: {
    doc: "What the agent may write, and what outlives it.",
    required: true,
    fields: {
      workspace: oneOf("The working folder: not writable, or writable and then thrown away.", "read_only", "ephemeral"),
      cache: oneOf("No cache, or one that may vanish at any time.", "none", "ephemeral"),
      persistent_data: oneOf("No lasting data, or data that is kept outside the image.", "none", "external"),
    },
  },
  capability: {
    doc: "Something that the runtime must offer.",
    required: true,
    label: { name: "name", ...CAPABILITY_NAME },
    fields: { level: upTo("The lowest level that will do.", MAX_LEVEL) },
  },
  secret: {
    doc: "A slot that the runtime fills with a secret. The value is never written here.",
    required: false,
    label: { name: "name", ...dottedName("The name of the slot.") },
    fields: {
      target: oneOf("Whether the secret arrives as a variable or as a file.", "environment", "file"),
      destination: text(
        "The variable's name, or the file's path below /run/secrets/.",
        "a variable of at most 128 capitals, digits and _ or, for a file, a path below /run/secrets/ of at most 256 letters, digits and - . _",
        (value, sibling) =>
          (sibling?.("target") !== "file" && fits(value, /^[A-Z_][A-Z0-9_]*$/, 128)) ||
          (sibling?.("target") !== "environment" && isCleanPath(value, /^\/run\/secrets(\/[\w.-]+)+$/)),
      ),
    },
  },
  provenance: {
    doc: "A record of where the release came from.",
    required: true,
    label: { name: "kind", ...dottedName("What the record is about, such as source or builder.") },
    fields: {
      uri: text(
        "Where the record is, or what it is called.",
        "an https or urn URI of at most 2,048 ASCII characters, with no space, credentials, query or fragment",
        isUri,
      ),
      digest: digest("The digest of the record."),
    },
  },
} satisfies Record<string, BlockRule>;

export type BlockName = keyof typeof RELEASE_BLOCKS;
export type SetName = "capability" | "secret" | "provenance";
export const BLOCK_ORDER: readonly string[] = Object.keys(RELEASE_BLOCKS);
export const SET_NAMES: ReadonlySet<string> = new Set<SetName>(["capability", "secret", "provenance"]);

export const RELEASE_RULE: BlockRule = {
  doc: "One immutable release of an agent.",
  required: true,
  fields: { schema: oneOf("The version of the manifest's format.", RELEASE_SCHEMA_ID), protocol: PROTOCOL },
  blocks: RELEASE_BLOCKS,
};

export const DOCUMENT_RULE: BlockRule = {
  doc: "A release manifest.",
  required: true,
  fields: {},
  blocks: { agent_release: RELEASE_RULE },
};

/** An error with one of the reference's stable codes. */
export function releaseError(word: string, message: string, at: Place | undefined): Diagnostic {
  return error(`a3s.code.agent_release.${word}`, message, at);
}
