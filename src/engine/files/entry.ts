import { oncePer } from "../collections/memo.ts";
import { LIMITS } from "../limits.ts";
import { applyEdits, type TextEdit } from "../text/edit.ts";
import { LineIndex } from "../text/lines.ts";
import { decodeUtf8, encodeUtf8, startsWithByteOrderMark } from "../text/utf8.ts";

// Entries never change, so whatever is derived from one can be cached by its identity.

export interface FileEntry {
  readonly kind: "file";
  readonly bytes: Uint8Array;
  readonly executable: boolean;
  /** Given where it can be known without reading the bytes. */
  readonly size?: number;
}

export interface LinkEntry {
  readonly kind: "link";
  readonly target: string;
}

export interface FolderEntry {
  readonly kind: "folder";
  readonly children: Children;
}

/** A `Map` in memory; the command supplies one that reads the disk on demand. */
export interface Children extends Iterable<[string, Entry]> {
  get(name: string): Entry | undefined;
}

export type Entry = FileEntry | LinkEntry | FolderEntry;

export const EMPTY_FOLDER: FolderEntry = { kind: "folder", children: new Map() };

export function sizeOf(file: FileEntry): number {
  return file.size ?? file.bytes.length;
}

const BYTE_ORDER_MARK = "\uFEFF";
/** In UTF-8, of one UTF-16 unit. */
const MAX_BYTES_A_UNIT = 3;

// What is known of a file that was made from text, so that its bytes need not be read.
const marks = new WeakMap<FileEntry, boolean>();
const texts = new WeakMap<FileEntry, string | undefined>();
const lineIndexes = new WeakMap<FileEntry, LineIndex>();

/** Nothing if the file is not UTF-8, or is too large to analyse. */
export const textOf = oncePer(
  (file: FileEntry) => (sizeOf(file) > LIMITS.analysedFileBytes ? undefined : decodeUtf8(file.bytes)),
  texts,
);

export const linesOf = oncePer((file: FileEntry) => new LineIndex(textOf(file) ?? ""), lineIndexes);

export const hasByteOrderMark = oncePer((file: FileEntry) => startsWithByteOrderMark(file.bytes), marks);

/**
 * A file of this text. It keeps the byte order mark and the mode of the file that it replaces.
 * The bytes wait until they are read, which those of most keystrokes never are.
 */
export function textFile(text: string, replaced?: FileEntry): FileEntry {
  const marked = replaced !== undefined && hasByteOrderMark(replaced);
  let bytes: Uint8Array | undefined;
  const file: FileEntry = {
    kind: "file",
    get bytes() {
      return (bytes ??= encodeUtf8(marked ? BYTE_ORDER_MARK + text : text));
    },
    executable: replaced?.executable ?? false,
  };
  const isSmall = MAX_BYTES_A_UNIT * (text.length + 1) <= LIMITS.analysedFileBytes;
  if (isSmall && text.isWellFormed() && !text.startsWith(BYTE_ORDER_MARK)) {
    texts.set(file, text);
    marks.set(file, marked);
  }
  return file;
}

/** Like `textFile`, but a keystroke does not cost a search for all the lines. */
export function editedFile(file: FileEntry, edits: readonly TextEdit[]): FileEntry {
  const lines = linesOf(file);
  const text = applyEdits(lines.text, edits);
  const edited = textFile(text, file);
  if (edits.length === 1 && texts.has(edited)) lineIndexes.set(edited, lines.after(edits[0]!, text));
  return edited;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
