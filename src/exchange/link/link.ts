import { deflateSync } from "fflate";
import { EMPTY_FOLDER } from "../../engine/files/entry.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { inMebibytes, LIMITS } from "../../engine/limits.ts";
import { decodeUtf8, encodeUtf8 } from "../../engine/text/utf8.ts";
import { joinBytes, uint32, uint32At, UINT32_BYTES } from "../bytes.ts";
import { crc32 } from "../crc32.ts";
import { type Failure, failure } from "../failure.ts";
import { inflateExactly } from "../inflate.ts";
import { layOut, listedOf } from "../layout.ts";
import { outgoingEntries } from "../outgoing.ts";
import { type PackedEntry, packEntries, unpackEntries } from "../pack.ts";
import { fromLetters, toLetters } from "./alphabet.ts";

// A fragment is `share=`, the version, a dot, and these in letters: a CRC-32 of what follows it, the content's size,
// and the deflated content. The content is the state's length, the state in JSON, and a pack of the files.

const VERSION = 1;
const MAX_NAME_LENGTH = 200;

export interface LinkState {
  readonly name: string;
  readonly openFile?: string;
  readonly view?: string;
  /** The views chosen before it, latest first. */
  readonly earlierViews?: readonly string[];
  readonly stack?: string;
  /** The folder of the core that recipes are tried on. */
  readonly core?: string;
  /** Any JSON. The sender leaves the secret ones out. */
  readonly answers?: Readonly<Record<string, unknown>>;
}

export interface Shared {
  readonly ok: true;
  readonly tree: FileTree;
  readonly state: LinkState;
}

const DAMAGED = failure(
  "link.damaged",
  "This link is incomplete or damaged; chats often cut long ones. Ask for it again, or for a zip.",
);
const NEWER = failure("link.newer", "This link was made by a newer Drydock. Update Drydock, and open it again.");
const TOO_LARGE = failure(
  "link.too-large",
  `A link holds at most ${inMebibytes(LIMITS.linkBytes)} of files. Share fewer files, or use a zip.`,
);

/** The fragment, without its `#`. The tree goes in as it is, so blank its secrets first. */
export function encodeLink(
  tree: FileTree,
  state: LinkState,
): { readonly ok: true; readonly fragment: string } | Failure {
  const entries = outgoingEntries(tree);
  const listed = listedOf(entries);
  if (listed.reduce((bytes, { size }) => bytes + size, 0) > LIMITS.linkBytes) return TOO_LARGE;
  // A link that could not be opened is not made.
  const layout = layOut(listed);
  if (!layout.ok) return layout;

  const json = encodeUtf8(JSON.stringify(state));
  const content = joinBytes([uint32(json.length), json, packEntries(entries)]);
  if (content.length > LIMITS.linkBytes) return TOO_LARGE;
  const checked = joinBytes([uint32(content.length), deflateSync(content, { level: 9 })]);
  return { ok: true, fragment: `share=${VERSION}.${toLetters(joinBytes([uint32(crc32(checked)), checked]))}` };
}

/** Takes a fragment, with or without its `#`. */
export function decodeLink(fragment: string): Shared | Failure {
  const [, version, letters = ""] = /^#?share=(\d+)\.([\dA-Za-z]*)/.exec(withoutTransport(fragment)) ?? [];
  if (Number(version) > VERSION) return NEWER;
  const payload = Number(version) === VERSION ? fromLetters(letters) : undefined;
  if (!payload || payload.length < 2 * UINT32_BYTES) return DAMAGED;
  const checked = payload.subarray(UINT32_BYTES);
  if (crc32(checked) !== uint32At(payload, 0)) return DAMAGED;
  const size = uint32At(checked, 0);
  if (size > LIMITS.linkBytes) return TOO_LARGE;
  const content = inflateExactly(checked.subarray(UINT32_BYTES), size);
  return content ? readContent(content) : DAMAGED;
}

/** Undoes percent-encoding, also repeated, and the line breaks of mail. */
function withoutTransport(fragment: string): string {
  return fragment
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\s/g, "");
}

function readContent(content: Uint8Array): Shared | Failure {
  let state: LinkState | undefined;
  let entries: PackedEntry[];
  try {
    const stateEnd = UINT32_BYTES + uint32At(content, 0);
    state = stateOf(JSON.parse(decodeUtf8(content.subarray(UINT32_BYTES, stateEnd)) ?? ""));
    entries = unpackEntries(content.subarray(stateEnd));
  } catch {
    return DAMAGED;
  }
  if (!state || entries.some(([, entry]) => entry === null)) return DAMAGED;
  const layout = layOut(listedOf(entries));
  if (!layout.ok) return layout;
  const tree = FileTree.empty
    .withAll(layout.folders.map((path) => [path, EMPTY_FOLDER]))
    .withAll(layout.files.map(([path, { entry }]) => [path, entry]));
  const { openFile, ...rest } = state;
  return { ok: true, tree, state: openFile !== undefined && tree.file(openFile) ? state : rest };
}

function stateOf(json: unknown): LinkState | undefined {
  if (!isRecord(json) || !fitsDepth(json, LIMITS.nesting)) return undefined;
  const { name, openFile, view, earlierViews, stack, core, answers } = json;
  const valid =
    typeof name === "string" &&
    isOptionalText(openFile) &&
    isOptionalText(view) &&
    isOptionalText(stack) &&
    (earlierViews === undefined || isTextList(earlierViews)) &&
    isOptionalText(core) &&
    (answers === undefined || isRecord(answers));
  return valid
    ? { name: name.slice(0, MAX_NAME_LENGTH), openFile, view, earlierViews, stack, core, answers }
    : undefined;
}

function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function isOptionalText(value: unknown): value is string | undefined {
  return value === undefined || typeof value === "string";
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fitsDepth(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((child) => fitsDepth(child, depth - 1));
}
