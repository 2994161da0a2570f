import type { FileTree } from "../files/tree.ts";
import { trimmed } from "../text/edit.ts";
import { GO_YAML } from "../yaml/dialects/go-yaml.ts";
import { fieldOf, type Pair } from "../yaml/node.ts";
import { readYaml, type YamlDocument } from "../yaml/read.ts";
import { touchedEntries } from "../yaml/touched.ts";

/** How two states of a layer differ. */
export interface LayerEdit {
  readonly file: string;
  /** The resources whose text may differ, by their old names and their new ones. */
  readonly names: ReadonlySet<string>;
  /** What stood at this offset or after it has moved by `growth`. */
  readonly end: number;
  readonly growth: number;
}

/** Nothing if the edit may have changed more than those resources and the agents. */
export function layerEdit(file: string, before: FileTree, after: FileTree): LayerEdit | undefined {
  const [old, next] = [readYaml(file, before.file(file)!, GO_YAML), readYaml(file, after.file(file)!, GO_YAML)];
  const edit = trimmed(old.text, { start: 0, end: old.text.length, text: next.text });
  const sections = touchedEntries({ text: old.text, node: old.root }, { text: next.text, node: next.root }, edit);
  const [section, ...others] = new Set(sections && [...sections.before, ...sections.after].map(({ name }) => name));
  if ((section !== "resources" && section !== "agents") || others.length > 0) return undefined;

  const entries = touchedEntries(
    { text: old.text, node: fieldOf(old.root, section) },
    { text: next.text, node: fieldOf(next.root, section) },
    edit,
  );
  if (!entries) return undefined;
  const growth = next.text.length - old.text.length;
  if (sharesText(old, entries.before, edit.end) || sharesText(next, entries.after, edit.end + growth)) return undefined;
  const names = section === "agents" ? [] : [...entries.before, ...entries.after].map(({ name }) => name);
  return { file, names: new Set(names), end: edit.end, growth };
}

/** Whether an alias may repeat some of the entries elsewhere. */
function sharesText({ anchors }: YamlDocument, entries: readonly Pair[], editEnd: number): boolean {
  const [from, to] = [entries[0]!.key.start, Math.max(entries.at(-1)!.value.end, editEnd)];
  return anchors.some(({ node }) => node.start <= to && from <= node.end);
}
