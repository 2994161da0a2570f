import { type Entry, textFile } from "../../engine/files/entry.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { applyEdits, type TextEdit } from "../../engine/text/edit.ts";
import { findSecrets } from "./find.ts";
import type { SecretFinding, SecretKnowledge, Stretch } from "./finding.ts";

export const MASK = "••••";

/** The tree without what `findSecrets` found in it. Every other byte stays, and YAML and JSON stay valid. */
export function blankSecrets(tree: FileTree, findings: readonly SecretFinding[]): FileTree {
  const edits = new Map<string, TextEdit[]>(findings.map(({ file }) => [file, []]));
  for (const { file, span } of findings) if (span) edits.get(file)!.push(blankingOf(span));
  return tree.withAll(
    [...edits].map(([file, ofFile]): [string, Entry | null] => [
      file,
      ofFile.length === 0 ? null : textFile(applyEdits(tree.text(file)!, ofFile), tree.file(file)),
    ]),
  );
}

/** One file's text as a diff shows it. The `literals` that are known must be spans of this very text. */
export function maskSecrets(file: string, text: string, knowledge: SecretKnowledge = {}): string {
  const tree = FileTree.empty.with(file, textFile(text));
  const spans = findSecrets(tree, knowledge).map(({ span }) => span);
  if (spans.length === 0) return text;
  if (!spans.every((span) => span !== undefined)) return `${MASK}\n`;
  const masked = applyEdits(
    tree.text(file)!,
    spans.map(({ start, end }) => ({ start, end, text: MASK })),
  );
  return text.startsWith("\uFEFF") ? `\uFEFF${masked}` : masked;
}

/** One value, written as flow YAML, as a diff would show it under this key. */
export function maskValue(key: string, text: string): string {
  const start = `${JSON.stringify(key)}: `;
  const masked = maskSecrets("value.yaml", start + text);
  return masked.startsWith(start) ? masked.slice(start.length) : MASK;
}

function blankingOf({ start, end, form }: Stretch): TextEdit {
  return { start, end: form === "userinfo" ? end + 1 : end, text: form === "value" ? '""' : "" };
}
